/** The javacores of OpenJ9 and of IBM's JDK. */
@NullMarked
package contrail.importers.dump.javacore;

import org.jspecify.annotations.NullMarked;
