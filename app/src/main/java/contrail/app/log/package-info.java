/** The log of Contrail's own errors, for the window and the command line. */
@NullMarked
package contrail.app.log;

import org.jspecify.annotations.NullMarked;
