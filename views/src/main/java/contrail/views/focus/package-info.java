/** The things that a user can point at. */
@NullMarked
package contrail.views.focus;

import org.jspecify.annotations.NullMarked;
