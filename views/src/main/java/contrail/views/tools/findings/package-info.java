/** The list of findings, for the overview and the tool window. */
@NullMarked
package contrail.views.tools.findings;

import org.jspecify.annotations.NullMarked;
