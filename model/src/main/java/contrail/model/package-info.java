/** One JVM run as importers deliver it and analyses read it: the recording, its threads, its time. */
@NullMarked
package contrail.model;

import org.jspecify.annotations.NullMarked;
