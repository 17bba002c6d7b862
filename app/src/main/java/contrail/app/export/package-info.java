/** Takes charts and reports out of the window. */
@NullMarked
package contrail.app.export;

import org.jspecify.annotations.NullMarked;
