/** The dialogs that the menus open. */
@NullMarked
package contrail.app.dialogs;

import org.jspecify.annotations.NullMarked;
