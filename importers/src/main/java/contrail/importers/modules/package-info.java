/** Module descriptors, from a JDK or from jars. */
@NullMarked
package contrail.importers.modules;

import org.jspecify.annotations.NullMarked;
