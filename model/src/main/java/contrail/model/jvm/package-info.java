/** What the JVM did with its threads, classes, compiler and container. */
@NullMarked
package contrail.model.jvm;

import org.jspecify.annotations.NullMarked;
