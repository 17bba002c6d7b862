/** The recordings that are open, and how they are loaded, read again and closed. It knows nothing of tabs or views. */
@NullMarked
package contrail.app.recordings;

import org.jspecify.annotations.NullMarked;
