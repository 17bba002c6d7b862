/** The window: open recordings, editor tabs, tool windows and the status bar. */
@NullMarked
package contrail.app.workbench;

import org.jspecify.annotations.NullMarked;
