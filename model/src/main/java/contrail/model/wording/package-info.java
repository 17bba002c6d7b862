/** The sentences that describe results. Analyses return data, and it is put into words here. */
@NullMarked
package contrail.model.wording;

import org.jspecify.annotations.NullMarked;
