/** Sorts dumps by the run that they come from, and makes a recording of each run. */
@NullMarked
package contrail.importers.dump.series;

import org.jspecify.annotations.NullMarked;
