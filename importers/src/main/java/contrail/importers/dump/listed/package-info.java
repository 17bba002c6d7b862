/** What a dump says, in terms that hold for every layout. The parsers fill these classes as they read. */
@NullMarked
package contrail.importers.dump.listed;

import org.jspecify.annotations.NullMarked;
