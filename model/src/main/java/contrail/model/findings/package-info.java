/** Rules that look at a scope and say what deserves attention, or that the data they need was not recorded. */
@NullMarked
package contrail.model.findings;

import org.jspecify.annotations.NullMarked;
