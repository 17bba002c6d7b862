/** The Requests page. */
@NullMarked
package contrail.views.pages.requests;

import org.jspecify.annotations.NullMarked;
