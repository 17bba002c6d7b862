/** All rules together, their ranking, and the summary of a recording. */
@NullMarked
package contrail.model.diagnosis;

import org.jspecify.annotations.NullMarked;
