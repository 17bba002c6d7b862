/** Tables as data, so that the window, the command line and the report show the same figures. */
@NullMarked
package contrail.model.listing;

import org.jspecify.annotations.NullMarked;
