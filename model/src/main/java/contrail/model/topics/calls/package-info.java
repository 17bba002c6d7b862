/** Traced calls, handles and agents. */
@NullMarked
package contrail.model.topics.calls;

import org.jspecify.annotations.NullMarked;
