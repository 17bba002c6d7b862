/** Flight recordings: finding and repairing chunks, decoding each by itself, joining them into runs, and what their events mean. */
@NullMarked
package contrail.importers.jfr;

import org.jspecify.annotations.NullMarked;
