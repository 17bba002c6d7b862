/** Sentences about waits and holders. */
@NullMarked
package contrail.model.threads.wording;

import org.jspecify.annotations.NullMarked;
