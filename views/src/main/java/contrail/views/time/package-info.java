/** What charts over time share: the axis, and the tracks above them. */
@NullMarked
package contrail.views.time;

import org.jspecify.annotations.NullMarked;
