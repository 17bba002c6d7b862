/** What every view is built from: the selection that they share, background work, and the panes that show charts. */
@NullMarked
package contrail.views;

import org.jspecify.annotations.NullMarked;
