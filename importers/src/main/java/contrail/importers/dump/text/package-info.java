/** Dumps in plain text. {@code TextDumps} finds them, and there is a {@code Layout} for each way of writing a thread. */
@NullMarked
package contrail.importers.dump.text;

import org.jspecify.annotations.NullMarked;
