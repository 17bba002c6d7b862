/** Modules, their exports and their reads. */
@NullMarked
package contrail.model.topics.modules;

import org.jspecify.annotations.NullMarked;
