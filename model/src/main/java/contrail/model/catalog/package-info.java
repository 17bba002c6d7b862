/** Everything that a recording holds and that is derived from it, as named tables for SQL and Parquet. */
@NullMarked
package contrail.model.catalog;

import org.jspecify.annotations.NullMarked;
