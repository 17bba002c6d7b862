/** Thread dumps as text: HotSpot's, OpenJ9's in a flight recording, and the thread section of a javacore. */
@NullMarked
package contrail.importers.dump;

import org.jspecify.annotations.NullMarked;
