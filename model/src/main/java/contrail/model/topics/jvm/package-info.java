/** The JVM's setup and limits: analysis, tables, rules and wording. */
@NullMarked
package contrail.model.topics.jvm;

import org.jspecify.annotations.NullMarked;
