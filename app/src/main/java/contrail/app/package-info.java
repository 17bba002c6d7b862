/** The entry point, and what the window and the command line share. */
@NullMarked
package contrail.app;

import org.jspecify.annotations.NullMarked;
