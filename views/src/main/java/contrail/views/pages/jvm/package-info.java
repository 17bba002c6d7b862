/** The page of the JVM itself. */
@NullMarked
package contrail.views.pages.jvm;

import org.jspecify.annotations.NullMarked;
