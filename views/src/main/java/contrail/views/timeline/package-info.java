/** The thread timeline. */
@NullMarked
package contrail.views.timeline;

import org.jspecify.annotations.NullMarked;
