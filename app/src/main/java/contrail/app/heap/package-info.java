/** What happens when the heap runs out, in the window and on the command line. */
@NullMarked
package contrail.app.heap;

import org.jspecify.annotations.NullMarked;
