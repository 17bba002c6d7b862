/** Who held whom up, and what that cost. */
@NullMarked
package contrail.model.threads.stalls;

import org.jspecify.annotations.NullMarked;
