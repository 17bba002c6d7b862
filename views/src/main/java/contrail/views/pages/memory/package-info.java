/** The Memory page. */
@NullMarked
package contrail.views.pages.memory;

import org.jspecify.annotations.NullMarked;
