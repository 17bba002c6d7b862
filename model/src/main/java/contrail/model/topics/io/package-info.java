/** Files and sockets. */
@NullMarked
package contrail.model.topics.io;

import org.jspecify.annotations.NullMarked;
