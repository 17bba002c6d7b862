/** The counts that a JVM reports at intervals, and whether one grows. */
@NullMarked
package contrail.model.topics.readings;

import org.jspecify.annotations.NullMarked;
