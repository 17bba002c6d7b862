/** What a rule is made of, and what it finds. */
@NullMarked
package contrail.model.rules;

import org.jspecify.annotations.NullMarked;
