/** Traced methods and JVMTI calls, ranked. */
@NullMarked
package contrail.views.calls;

import org.jspecify.annotations.NullMarked;
