/** Files that the application writes or brings along. */
@NullMarked
package contrail.app.files;

import org.jspecify.annotations.NullMarked;
