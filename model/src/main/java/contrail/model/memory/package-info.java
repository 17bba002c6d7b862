/** The heap, its collections, and what fills it. */
@NullMarked
package contrail.model.memory;

import org.jspecify.annotations.NullMarked;
