/** Files and sockets: handles from open to close, and transfers by path and peer. */
@NullMarked
package contrail.model.io;

import org.jspecify.annotations.NullMarked;
