/** Compares two scopes, and tells changes from noise. Start at {@link contrail.model.compare.Comparison}. */
@NullMarked
package contrail.model.compare;

import org.jspecify.annotations.NullMarked;
