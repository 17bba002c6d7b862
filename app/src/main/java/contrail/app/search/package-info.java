/** The pop-over that searches actions, the contents of a recording, recent files and time zones. */
@NullMarked
package contrail.app.search;

import org.jspecify.annotations.NullMarked;
