/** The registry of commands behind menus, shortcuts and the search, and the dialogs that they open. */
@NullMarked
package contrail.app.commands;

import org.jspecify.annotations.NullMarked;
