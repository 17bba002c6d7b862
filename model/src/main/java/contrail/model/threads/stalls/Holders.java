package contrail.model.threads.stalls;

import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** Who held one monitor when. Stretch i lasts until stretch i + 1 starts; thread 0 is an unknown holder. */
public final class Holders {
    private final LongArrayList starts = new LongArrayList(new long[] {Long.MIN_VALUE});
    /** Negated where the holder is inferred. */
    private final IntArrayList threads = new IntArrayList(new int[1]);

    private final Map<Integer, Set<Cause.Basis>> inferredBy = new HashMap<>();

    Holders() {}

    public int size() {
        return starts.size();
    }

    public long start(int stretch) {
        return starts.getLong(stretch);
    }

    public long end(int stretch) {
        return stretch + 1 < size() ? start(stretch + 1) : Long.MAX_VALUE;
    }

    public int thread(int stretch) {
        return Math.abs(threads.getInt(stretch));
    }

    public boolean isInferred(int stretch) {
        return threads.getInt(stretch) < 0;
    }

    public int stretchAt(long nanos) {
        int index = Arrays.binarySearch(starts.elements(), 0, size(), nanos);
        return index < 0 ? -index - 2 : index;
    }

    /**
     * Adds each holder's time in the range to the sums, which are indexed by thread, and lists those whose sum was zero.
     * It reads the bare arrays, since a long queue brings it here for every pair of a waiter and a holder.
     */
    void addTimes(long fromNanos, long toNanos, long[] nanos, long[] inferredNanos, IntArrayList newHolders) {
        long[] start = starts.elements();
        int[] signed = threads.elements();
        int last = size() - 1;
        long at = fromNanos;
        for (int i = stretchAt(fromNanos); at < toNanos; i++) {
            long end = i == last ? toNanos : Math.min(toNanos, start[i + 1]);
            int thread = Math.abs(signed[i]);
            if (nanos[thread] == 0) {
                newHolders.add(thread);
            }
            nanos[thread] += end - at;
            inferredNanos[thread] += signed[i] < 0 ? end - at : 0;
            at = end;
        }
    }

    /** The known holders during a wait. */
    List<WaitsFor> during(TimeRange wait) {
        List<WaitsFor> turns = new ArrayList<>();
        for (int i = stretchAt(wait.startNanos()); i < size() && start(i) < wait.endNanos(); i++) {
            if (thread(i) != 0) {
                Set<Cause.Basis> bases = isInferred(i)
                        ? inferredBy.getOrDefault(thread(i), Set.of(Cause.Basis.HAND_OVERS))
                        : Set.of(Cause.Basis.RECORDED);
                turns.add(new WaitsFor(
                        thread(i),
                        new TimeRange(wait.clamp(start(i)), wait.clamp(end(i))),
                        new TimeRange(start(i), end(i)),
                        bases,
                        1));
            }
        }
        return turns;
    }

    /** Returns the same holders, with inferred ones where none is known. */
    Holders filledWith(List<WaitsFor> inferred) {
        Holders guesses = new Holders();
        long until = Long.MIN_VALUE;
        Holders both = new Holders();
        for (WaitsFor edge : inferred.stream()
                .sorted(Comparator.comparing(WaitsFor::range, Comparator.comparingLong(TimeRange::startNanos)))
                .toList()) {
            if (edge.range().endNanos() > until) {
                guesses.heldFrom(Math.max(until, edge.range().startNanos()), edge.holder(), true);
                until = edge.range().endNanos();
                guesses.heldFrom(until, 0, false);
                both.inferredBy.put(edge.holder(), edge.bases());
            }
        }
        LongStream.concat(starts.longStream(), guesses.starts.longStream())
                .sorted()
                .distinct()
                .skip(1)
                .forEach(nanos -> {
                    Holders source = thread(stretchAt(nanos)) == 0 ? guesses : this;
                    both.heldFrom(
                            nanos, source.thread(source.stretchAt(nanos)), source.isInferred(source.stretchAt(nanos)));
                });
        return both;
    }

    /** Times must not go back. A second call for the same instant replaces the first. */
    void heldFrom(long nanos, int thread, boolean isInferred) {
        if (start(size() - 1) == nanos) {
            starts.popLong();
            threads.popInt();
        }
        int signed = isInferred ? -thread : thread;
        if (threads.topInt() != signed) {
            starts.add(nanos);
            threads.add(signed);
        }
    }
}
