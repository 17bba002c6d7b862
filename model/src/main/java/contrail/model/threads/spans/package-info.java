/** What each thread did when: its spans, and its work. */
@NullMarked
package contrail.model.threads.spans;

import org.jspecify.annotations.NullMarked;
