/** Queries, which DuckDB runs. */
@NullMarked
package contrail.model.export.sql;

import org.jspecify.annotations.NullMarked;
