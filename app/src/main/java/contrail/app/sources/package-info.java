/** Finds source files in the folders and archives that the user names, and opens them in an IDE. */
@NullMarked
package contrail.app.sources;

import org.jspecify.annotations.NullMarked;
