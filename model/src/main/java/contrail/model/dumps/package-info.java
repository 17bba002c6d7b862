/** Reads thread dumps as a series: equal stacks, threads that do not move, and who blocks whom. */
@NullMarked
package contrail.model.dumps;

import org.jspecify.annotations.NullMarked;
