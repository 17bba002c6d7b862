/** CPU load of the process, the machine and each thread. */
@NullMarked
package contrail.views.pages.cpu;

import org.jspecify.annotations.NullMarked;
