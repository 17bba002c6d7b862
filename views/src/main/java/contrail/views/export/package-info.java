/** What leaves the window: images with their caption, and the report. None of it needs a display. */
@NullMarked
package contrail.views.export;

import org.jspecify.annotations.NullMarked;
