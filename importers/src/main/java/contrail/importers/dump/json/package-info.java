/** The JSON of {@code jcmd Thread.dump_to_file} and of Spring Boot's actuator. */
@NullMarked
package contrail.importers.dump.json;

import org.jspecify.annotations.NullMarked;
