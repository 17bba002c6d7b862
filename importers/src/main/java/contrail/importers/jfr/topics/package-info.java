/** What the events of a flight recording mean, topic by topic. */
@NullMarked
package contrail.importers.jfr.topics;

import org.jspecify.annotations.NullMarked;
