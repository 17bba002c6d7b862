/** The tool windows around the tabs. */
@NullMarked
package contrail.app.tools;

import org.jspecify.annotations.NullMarked;
