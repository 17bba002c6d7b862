package contrail.model.topics.requests;

import contrail.model.Recording;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a stack says about the work that its thread is in.
 *
 * @param own the user's methods, innermost first
 * @param site the innermost of those, or else a library's or the JDK's innermost
 */
record StackCode(List<Method> own, @Nullable Method site, boolean isServing, boolean isIdle) {
    /** Reading a stack is slow, so each is read once. */
    static StackCode of(Recording recording, EventTable table, int row) {
        Map<Map.Entry<Symbols, Integer>, StackCode> known =
                recording.index(StackCode.class, _ -> new ConcurrentHashMap<>());
        return known.computeIfAbsent(
                Map.entry(table.symbols(), table.stack(row)),
                _ -> read(CodeOwners.of(recording), new EventRef(table, row).stack()));
    }

    private static StackCode read(CodeOwners owners, List<Frame> stack) {
        List<Method> own = owners.own(stack);
        Method site = own.isEmpty()
                ? Stream.concat(owners.outsideJdk(stack).stream(), stack.stream())
                        .findFirst()
                        .map(frame -> CodeOwners.withoutOverload(frame.method()))
                        .orElse(null)
                : own.getFirst();
        boolean isServing = owners.has(KnownFrames.REQUEST, stack);
        return new StackCode(own, site, isServing, !isServing && owners.has(KnownFrames.IDLE, stack));
    }
}
