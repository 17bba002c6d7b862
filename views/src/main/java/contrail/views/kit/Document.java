package contrail.views.kit;

import contrail.model.data.table.Frame;
import contrail.model.data.text.Units;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Collects blocks in their order. */
public final class Document {
    private final List<Block> blocks = new ArrayList<>();

    public List<Block> blocks() {
        return blocks;
    }

    public void add(Block block) {
        blocks.add(block);
    }

    public void title(String text) {
        add(Block.title(text));
    }

    public void heading(String text) {
        add(Block.heading(text));
    }

    public void sentence(String text) {
        add(Block.sentence(text));
    }

    public void pair(String name, String value) {
        pair(name, value, null);
    }

    public void pair(String name, String value, @Nullable Focus target) {
        add(new Block.Pair(name, value, target));
    }

    public void stack(String heading, List<Frame> frames) {
        add(Block.Stack.of(heading, frames));
    }

    public void lines(String heading, Collection<String> lines) {
        add(Block.Code.of(heading, lines));
    }

    /**
     * Lists the parts of a whole so that they add up: the largest by name, and the rest in one line.
     *
     * @param parts the largest first
     * @param noun what one of them is, as in "3 other threads"
     */
    public <T> void shares(List<T> parts, int mostNamed, String noun, ToLongFunction<T> nanos, Consumer<T> addLine) {
        // A line for the rest would take the place of the one part that it stands for.
        int named = parts.size() > mostNamed + 1 ? mostNamed : parts.size();
        parts.subList(0, named).forEach(addLine);
        List<T> rest = parts.subList(named, parts.size());
        if (!rest.isEmpty()) {
            pair(Units.duration(rest.stream().mapToLong(nanos).sum()), Units.count(rest.size(), "other " + noun));
        }
    }
}
