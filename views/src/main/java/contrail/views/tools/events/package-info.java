/** The event browser: every recorded event with every field. */
@NullMarked
package contrail.views.tools.events;

import org.jspecify.annotations.NullMarked;
