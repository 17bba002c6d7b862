/** What tools beside the JVM print: top, vmstat and class histograms. */
@NullMarked
package contrail.importers.machine;

import org.jspecify.annotations.NullMarked;
