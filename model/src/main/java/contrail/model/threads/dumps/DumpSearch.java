package contrail.model.threads.dumps;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The threads whose name holds a text, and the stacks with a method that holds it. */
final class DumpSearch {
    private final boolean findsAll;
    private final BitSet threads = new BitSet();
    private final BitSet stacks = new BitSet();

    DumpSearch(Recording recording, String text) {
        findsAll = text.isEmpty();
        if (findsAll) {
            return;
        }
        for (int thread = 1; thread < recording.threads().size(); thread++) {
            threads.set(thread, Names.contains(recording.threadName(thread), text));
        }
        Map<Method, Boolean> methods = new HashMap<>();
        Predicate<Frame> holdsText = frame ->
                methods.computeIfAbsent(frame.method(), method -> Names.contains(method.qualifiedName(), text));
        List<List<Frame>> all = DumpIndex.of(recording).stacks();
        for (int stack = 0; stack < all.size(); stack++) {
            Cancellation.check();
            stacks.set(stack, all.get(stack).stream().anyMatch(holdsText));
        }
    }

    boolean finds(ThreadSighting sighting) {
        return findsAll || threads.get(sighting.thread()) || stacks.get(sighting.stackId());
    }
}
