package contrail.model.catalog;

import contrail.model.Recording;
import contrail.model.table.EventRef;
import contrail.model.table.Frame;
import contrail.model.table.Symbols;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers stacks by a hash of their frames and their recording. So a stack has the same number in every load, and stacks
 * of different recordings do not meet in a join.
 */
final class StackIds {
    private final Recording recording;
    private final IdentityHashMap<Symbols, long[]> bySymbols = new IdentityHashMap<>();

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

    /** A stack's parent comes before it, so one pass is enough. */
    private long[] hashAll(Symbols symbols) {
        long[] hashes = new long[symbols.stackCount()];
        hashes[0] = mix(mix(recording.span().startNanos(), recording.span().endNanos()), recording.eventCount());
        for (int stack = 1; stack < hashes.length; stack++) {
            Frame frame = symbols.frame(stack);
            long hash = mix(hashes[symbols.parent(stack)], frame.line());
            hash = mix(hash, frame.method().className().hashCode());
            hash = mix(hash, frame.method().name().hashCode());
            hashes[stack] = mix(hash, frame.method().descriptor().hashCode());
        }
        return hashes;
    }

    private static long mix(long hash, long value) {
        return it.unimi.dsi.fastutil.HashCommon.murmurHash3(hash) + value + 1;
    }
}
