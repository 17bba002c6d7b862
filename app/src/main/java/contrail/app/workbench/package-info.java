/** Starts the window and puts its parts together. No other package of the window depends on this one. */
@NullMarked
package contrail.app.workbench;

import org.jspecify.annotations.NullMarked;
