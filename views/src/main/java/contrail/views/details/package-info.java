/** The pane that explains whatever is selected. */
@NullMarked
package contrail.views.details;

import org.jspecify.annotations.NullMarked;
