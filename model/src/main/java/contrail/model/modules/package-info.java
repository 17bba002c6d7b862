/** Questions about the module graph: who exports what, who may use it, and what changed between two runs. */
@NullMarked
package contrail.model.modules;

import org.jspecify.annotations.NullMarked;
