/** Traced methods and JVMTI calls, ranked. */
@NullMarked
package contrail.views.pages.calls;

import org.jspecify.annotations.NullMarked;
