/** The tabs in the middle of the window, and the views that they show. */
@NullMarked
package contrail.app.editors;

import org.jspecify.annotations.NullMarked;
