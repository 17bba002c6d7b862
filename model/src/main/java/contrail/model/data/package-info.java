/** What a recording is made of, beside the few classes of the root. */
@NullMarked
package contrail.model.data;

import org.jspecify.annotations.NullMarked;
