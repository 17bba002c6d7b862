/** Requests: which there were, how long they took, and where each spent its time. */
@NullMarked
package contrail.model.topics.requests;

import org.jspecify.annotations.NullMarked;
