/** Traced method calls and JVMTI calls, added up. */
@NullMarked
package contrail.model.calls;

import org.jspecify.annotations.NullMarked;
