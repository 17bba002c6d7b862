/** What every part of the window may use: the theme, notices, forms, and saving files and settings. */
@NullMarked
package contrail.app.shell;

import org.jspecify.annotations.NullMarked;
