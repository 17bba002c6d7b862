/** Data sets of Parquet files. */
@NullMarked
package contrail.model.export.fleet;

import org.jspecify.annotations.NullMarked;
