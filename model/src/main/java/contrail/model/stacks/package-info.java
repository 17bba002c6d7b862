/** Stacks added up into call trees and hot methods. */
@NullMarked
package contrail.model.stacks;

import org.jspecify.annotations.NullMarked;
