/** Reads each wait's stack: where the thread waited, for what, and whether it was idle or in the middle of work. */
@NullMarked
package contrail.model.waits;

import org.jspecify.annotations.NullMarked;
