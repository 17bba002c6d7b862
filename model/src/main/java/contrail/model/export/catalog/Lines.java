package contrail.model.export.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text with a line for each item. Each is masked by itself, so a frame that is in many stacks is looked at once. */
public record Lines(List<?> items) {
    /** Null if there are none. */
    static @Nullable Lines of(List<?> items) {
        return items.isEmpty() ? null : new Lines(items);
    }
}
