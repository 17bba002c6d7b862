/** What changed between two scopes. */
@NullMarked
package contrail.model.diagnosis.compare;

import org.jspecify.annotations.NullMarked;
