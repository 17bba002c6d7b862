/** The page on which the user asks questions in SQL. */
@NullMarked
package contrail.views.pages.query;

import org.jspecify.annotations.NullMarked;
