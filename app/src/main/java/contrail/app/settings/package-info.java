/** What is remembered between runs, and the error log beside it. */
@NullMarked
package contrail.app.settings;

import org.jspecify.annotations.NullMarked;
