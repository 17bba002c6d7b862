/** Exceptions: analysis, tables, rules and wording. */
@NullMarked
package contrail.model.topics.exceptions;

import org.jspecify.annotations.NullMarked;
