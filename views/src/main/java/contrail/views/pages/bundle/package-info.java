/** The page of the files and logs that came with a recording. */
@NullMarked
package contrail.views.pages.bundle;

import org.jspecify.annotations.NullMarked;
