/** What the user can ask for, menu by menu, and the keys and buttons that ask for it. */
@NullMarked
package contrail.app.commands;

import org.jspecify.annotations.NullMarked;
