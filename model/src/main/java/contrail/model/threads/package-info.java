/** What each thread was doing when: lanes of states, nested activities, and their sums over any range. */
@NullMarked
package contrail.model.threads;

import org.jspecify.annotations.NullMarked;
