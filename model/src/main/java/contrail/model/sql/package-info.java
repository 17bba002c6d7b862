/** Runs SQL over the catalogue on an embedded DuckDB, whose native library is loaded by the first query. */
@NullMarked
package contrail.model.sql;

import org.jspecify.annotations.NullMarked;
