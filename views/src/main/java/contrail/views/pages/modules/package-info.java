/** The module export map in its three presentations, the access question, and comparison. */
@NullMarked
package contrail.views.pages.modules;

import org.jspecify.annotations.NullMarked;
