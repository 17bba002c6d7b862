package contrail.model.export.catalog;

import contrail.model.Recording;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers stacks by a hash of their frames and their recording. So a stack has the same number in every load, in an event
 * as in a dump, and stacks of different recordings do not meet in a join.
 */
final class StackIds {
    private static final long ODD_CONSTANT = 0x9E3779B97F4A7C15L;

    private final Recording recording;
    private final IdentityHashMap<Symbols, long[]> bySymbols = new IdentityHashMap<>();
    private final IdentityHashMap<List<Frame>, Long> byFrames = new IdentityHashMap<>();
    private final Map<Method, Long> byMethod = new HashMap<>();

    StackIds(Recording recording) {
        this.recording = recording;
    }

    @Nullable
    Long of(EventRef event) {
        return of(event.table().symbols(), event.table().stack(event.row()));
    }

    /** Null for stack 0. */
    synchronized @Nullable Long of(Symbols symbols, int stack) {
        return stack == 0 ? null : bySymbols.computeIfAbsent(symbols, this::hashAll)[stack] >>> 1;
    }

    /** For the stack of a dump, innermost frame first. Null if it is empty. */
    synchronized @Nullable Long of(List<Frame> frames) {
        return frames.isEmpty() ? null : byFrames.computeIfAbsent(frames, this::hash) >>> 1;
    }

    /** A stack's parent comes before it, so one pass is enough. */
    private long[] hashAll(Symbols symbols) {
        long[] hashes = new long[symbols.stackCount()];
        hashes[0] = seed();
        for (int stack = 1; stack < hashes.length; stack++) {
            hashes[stack] = withFrame(hashes[symbols.parent(stack)], symbols.frame(stack));
        }
        return hashes;
    }

    private long hash(List<Frame> frames) {
        long hash = seed();
        for (Frame frame : frames.reversed()) {
            hash = withFrame(hash, frame);
        }
        return hash;
    }

    private long seed() {
        long time = mix(mix(0, recording.span().startNanos()), recording.span().endNanos());
        return mix(time, recording.eventCount());
    }

    private long withFrame(long callers, Frame frame) {
        return mix(mix(callers, byMethod.computeIfAbsent(frame.method(), StackIds::hashOfName)), frame.line());
    }

    /** {@link String#hashCode} would not do: it is the same for such short names as an obfuscator gives. */
    private static long hashOfName(Method method) {
        String name = method.className() + ' ' + method.name() + ' ' + method.descriptor();
        return name.chars().asLongStream().reduce(0, StackIds::mix);
    }

    private static long mix(long hash, long value) {
        return HashCommon.murmurHash3(hash * ODD_CONSTANT + value + 1);
    }
}
