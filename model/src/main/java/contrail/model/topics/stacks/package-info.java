/** Stacks added up by their paths. */
@NullMarked
package contrail.model.topics.stacks;

import org.jspecify.annotations.NullMarked;
