/** The list of pages. Each page has a package below this one. */
@NullMarked
package contrail.views.pages;

import org.jspecify.annotations.NullMarked;
