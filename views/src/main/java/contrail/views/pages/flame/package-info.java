/** The flame graph and its table of hot methods. */
@NullMarked
package contrail.views.pages.flame;

import org.jspecify.annotations.NullMarked;
