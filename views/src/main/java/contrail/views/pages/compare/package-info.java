/** The Compare page: what changed since the baseline. */
@NullMarked
package contrail.views.pages.compare;

import org.jspecify.annotations.NullMarked;
