/** Thread dumps as a series: the grid of threads by dump, and the stacks, waits and text of one dump. */
@NullMarked
package contrail.views.pages.dumps;

import org.jspecify.annotations.NullMarked;
