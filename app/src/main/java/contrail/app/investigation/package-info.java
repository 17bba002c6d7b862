/** The investigation file, which holds what is needed to see the same view again. Nothing here needs a window. */
@NullMarked
package contrail.app.investigation;

import org.jspecify.annotations.NullMarked;
