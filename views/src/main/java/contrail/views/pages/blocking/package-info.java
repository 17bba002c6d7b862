/** Who waited for whom: the graph, a monitor's holders over time, and the tables. */
@NullMarked
package contrail.views.pages.blocking;

import org.jspecify.annotations.NullMarked;
