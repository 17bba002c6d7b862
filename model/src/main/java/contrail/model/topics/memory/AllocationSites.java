package contrail.model.topics.memory;

import contrail.model.Recording;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.threads.waits.CodeOwners;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Names the method that a stack of an allocation is charged to. Each stack is read once for a recording. */
final class AllocationSites {
    private record Stack(Symbols symbols, int id) {}

    private final CodeOwners owners;
    private final Map<Stack, Optional<Method>> sites = new ConcurrentHashMap<>();

    private AllocationSites(Recording recording) {
        owners = CodeOwners.of(recording);
    }

    static AllocationSites of(Recording recording) {
        return recording.index(AllocationSites.class, AllocationSites::new);
    }

    /** Null without a stack. */
    @Nullable
    Method site(EventTable table, int row) {
        return sites.computeIfAbsent(new Stack(table.symbols(), table.stack(row)), this::read)
                .orElse(null);
    }

    /**
     * The user's innermost method; without one, the innermost outside the JDK, or else the innermost of all. A
     * constructor gives way to the code that called it.
     */
    private Optional<Method> read(Stack stack) {
        List<Frame> frames = stack.symbols.frames(stack.id);
        List<Method> methods = owners.own(frames);
        if (methods.isEmpty()) {
            List<Frame> outside = owners.outsideJdk(frames);
            methods = (outside.isEmpty() ? frames : outside)
                    .stream()
                            .map(Frame::method)
                            .map(CodeOwners::withoutOverload)
                            .toList();
        }
        Optional<Method> innermost = methods.stream().findFirst();
        return methods.stream()
                .filter(method -> !method.name().equals("<init>") && !method.equals(Method.TRUNCATED))
                .findFirst()
                .or(() -> innermost);
    }
}
