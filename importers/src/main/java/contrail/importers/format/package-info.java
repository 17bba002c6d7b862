/** What a file format has to do, and the load that it works for. */
@NullMarked
package contrail.importers.format;

import org.jspecify.annotations.NullMarked;
