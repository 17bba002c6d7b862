/** GC logs: HotSpot's unified and older formats, OpenJ9's verbose GC, and jstat. */
@NullMarked
package contrail.importers.gc;

import org.jspecify.annotations.NullMarked;
