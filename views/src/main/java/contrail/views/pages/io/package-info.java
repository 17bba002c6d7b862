/** Files and sockets: handles from a trace, and reads and writes from a flight recording. */
@NullMarked
package contrail.views.pages.io;

import org.jspecify.annotations.NullMarked;
