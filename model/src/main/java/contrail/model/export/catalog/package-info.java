/** The tables that SQL and Parquet offer. */
@NullMarked
package contrail.model.export.catalog;

import org.jspecify.annotations.NullMarked;
