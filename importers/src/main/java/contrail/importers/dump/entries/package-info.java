/** What a dump means: each thread's state, and the thread that it waits for. */
@NullMarked
package contrail.importers.dump.entries;

import org.jspecify.annotations.NullMarked;
