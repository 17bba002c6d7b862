/** The user's notes in the window: writing them, saving them as an investigation, and opening one. */
@NullMarked
package contrail.app.notes;

import org.jspecify.annotations.NullMarked;
