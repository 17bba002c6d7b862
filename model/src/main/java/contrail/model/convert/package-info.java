/** Writes a scope in the formats of other tools: Perfetto, pprof and collapsed stacks. */
@NullMarked
package contrail.model.convert;

import org.jspecify.annotations.NullMarked;
