/** Builders of facts that more than one format fills. */
@NullMarked
package contrail.importers.meaning;

import org.jspecify.annotations.NullMarked;
