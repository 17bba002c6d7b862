/** What events mean, in terms that hold for every format. */
@NullMarked
package contrail.model.data.facts;

import org.jspecify.annotations.NullMarked;
