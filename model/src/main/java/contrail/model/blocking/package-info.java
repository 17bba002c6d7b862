/** Who blocked whom: ownership rebuilt from hand-overs, chains followed to their root, and deadlocks from thread dumps. */
@NullMarked
package contrail.model.blocking;

import org.jspecify.annotations.NullMarked;
