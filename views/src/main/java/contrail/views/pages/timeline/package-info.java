/** The thread timeline. */
@NullMarked
package contrail.views.pages.timeline;

import org.jspecify.annotations.NullMarked;
