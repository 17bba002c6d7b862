/** The vocabulary that every format fills. Importers absorb what differs between VMs; nothing here names a vendor. */
@NullMarked
package contrail.model.facts;

import org.jspecify.annotations.NullMarked;
