/** Events as packed columns, and the symbols that they refer to. */
@NullMarked
package contrail.model.data.table;

import org.jspecify.annotations.NullMarked;
