package contrail.model.export.catalog;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A text with a line for each item. Each is masked by itself, so a frame that is in many stacks is looked at once. */
public record Lines(List<?> items) {
    /** Null if there are none. */
    static @Nullable Lines of(List<?> items) {
        return items.isEmpty() ? null : new Lines(items);
    }

    public String text(Function<Object, String> wording) {
        return items.stream().map(wording).collect(Collectors.joining("\n"));
    }

    /** The text with nothing masked, as any other value of a table gives it. */
    @Override
    public String toString() {
        return text(Object::toString);
    }
}
