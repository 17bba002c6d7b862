/** The pane that explains whatever is selected. */
@NullMarked
package contrail.views.tools.details;

import org.jspecify.annotations.NullMarked;
