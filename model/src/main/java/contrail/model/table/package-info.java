/** Columnar storage: packed columns, event tables sorted by start, and interned strings and stacks. */
@NullMarked
package contrail.model.table;

import org.jspecify.annotations.NullMarked;
