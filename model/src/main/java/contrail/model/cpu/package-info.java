/** CPU use of the process and of its threads over a range. */
@NullMarked
package contrail.model.cpu;

import org.jspecify.annotations.NullMarked;
