/** Reaches running JVMs, and brings their recordings and thread dumps into local files. Start at {@code JvmConnection}. */
@NullMarked
package contrail.importers.live;

import org.jspecify.annotations.NullMarked;
