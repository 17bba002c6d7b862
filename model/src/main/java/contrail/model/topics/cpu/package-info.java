/** The load of the processors: its analysis, tables and rules. */
@NullMarked
package contrail.model.topics.cpu;

import org.jspecify.annotations.NullMarked;
