/** What a recording is, and what the rules found in it. */
@NullMarked
package contrail.views.pages.overview;

import org.jspecify.annotations.NullMarked;
