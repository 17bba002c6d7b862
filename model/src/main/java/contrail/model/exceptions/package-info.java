/** What was thrown, where and how often. */
@NullMarked
package contrail.model.exceptions;

import org.jspecify.annotations.NullMarked;
