package contrail.views.draw;

import contrail.views.focus.Target;
import org.jspecify.annotations.Nullable;

/**
 * What lies under the pointer.
 *
 * @param subject what a click there is about; null if it does nothing
 */
public record Hit(String tooltip, @Nullable Target subject) {}
