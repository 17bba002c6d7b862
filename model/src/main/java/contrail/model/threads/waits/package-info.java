/** Where each wait stands, what it is for, and whether it is idle. */
@NullMarked
package contrail.model.threads.waits;

import org.jspecify.annotations.NullMarked;
