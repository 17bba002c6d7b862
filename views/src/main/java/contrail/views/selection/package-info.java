/** What the user has chosen, which all views of a recording share. */
@NullMarked
package contrail.views.selection;

import org.jspecify.annotations.NullMarked;
