/** What every page is built from: its descriptor, background work, and the panes that show charts and tables. */
@NullMarked
package contrail.views.kit;

import org.jspecify.annotations.NullMarked;
