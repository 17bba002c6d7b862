/** Boxes and arrows: layout by ELK, and a chart that can be panned and zoomed. */
@NullMarked
package contrail.views.graph;

import org.jspecify.annotations.NullMarked;
