/** The heap and its collector: analysis, tables, rules and wording. */
@NullMarked
package contrail.model.topics.memory;

import org.jspecify.annotations.NullMarked;
