/** The formats of other tools. */
@NullMarked
package contrail.model.export.convert;

import org.jspecify.annotations.NullMarked;
