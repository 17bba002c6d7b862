/** The tables and rules of waits. */
@NullMarked
package contrail.model.topics.waiting;

import org.jspecify.annotations.NullMarked;
