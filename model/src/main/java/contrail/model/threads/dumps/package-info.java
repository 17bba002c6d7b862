/** Thread dumps side by side. */
@NullMarked
package contrail.model.threads.dumps;

import org.jspecify.annotations.NullMarked;
