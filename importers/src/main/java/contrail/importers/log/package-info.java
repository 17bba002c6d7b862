/** The logs of applications, servers and the kernel, and HotSpot's crash logs. */
@NullMarked
package contrail.importers.log;

import org.jspecify.annotations.NullMarked;
