package contrail.model.diagnosis.compare;

import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thing that is found again in another run, as far as one run shows it.
 *
 * @param name what it is matched by, such as {@code package.Class.method} or a peer
 * @param method the method that it is about, if any
 * @param stack an example, innermost first; may be empty
 */
public record Item(String name, @Nullable Method method, List<Frame> stack) {
    /** The sum of a topic. */
    static final Item ALL = named("in all");

    static Item named(String name) {
        return new Item(name, null, List.of());
    }
}
