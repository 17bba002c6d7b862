/** The command line. It needs no display, and shows the same listings as the window. */
@NullMarked
package contrail.app.cli;

import org.jspecify.annotations.NullMarked;
