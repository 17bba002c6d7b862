/** The page of exceptions. */
@NullMarked
package contrail.views.pages.exceptions;

import org.jspecify.annotations.NullMarked;
