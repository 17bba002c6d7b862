/** The events, threads and settings of one JVM run, after its chunks are merged. */
@NullMarked
package contrail.importers.jfr.run;

import org.jspecify.annotations.NullMarked;
