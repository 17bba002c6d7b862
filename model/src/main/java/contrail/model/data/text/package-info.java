/** Names, units, and what of a recording's text is hidden. */
@NullMarked
package contrail.model.data.text;

import org.jspecify.annotations.NullMarked;
