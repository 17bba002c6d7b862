/** Tables of results, declared once for the window, text, JSON, CSV and SQL. */
@NullMarked
package contrail.model.schema;

import org.jspecify.annotations.NullMarked;
