/** OpenJ9 trace logs: the line grammar, and the trackers that give tracepoints their meaning. */
@NullMarked
package contrail.importers.xtrace;

import org.jspecify.annotations.NullMarked;
