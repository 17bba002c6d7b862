/** Adds up the waits in the middle of work by their place, and works out who held the waiters up. */
@NullMarked
package contrail.model.stalls;

import org.jspecify.annotations.NullMarked;
