/** The tables and results that each analysis gives to the window, the command line and the report. */
@NullMarked
package contrail.model.results;

import org.jspecify.annotations.NullMarked;
