/** The module export map in its three presentations, the access question, and comparison. */
@NullMarked
package contrail.views.modules;

import org.jspecify.annotations.NullMarked;
