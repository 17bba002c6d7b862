/** What charts over time share: the axis, the tracks above them, and the gestures that zoom, pan and select. */
@NullMarked
package contrail.views.time;

import org.jspecify.annotations.NullMarked;
