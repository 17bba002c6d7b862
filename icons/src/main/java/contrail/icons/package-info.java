/** The application's icons, named by what they mean. */
@NullMarked
package contrail.icons;

import org.jspecify.annotations.NullMarked;
