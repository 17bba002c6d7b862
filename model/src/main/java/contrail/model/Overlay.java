package contrail.model;

import contrail.model.facts.Facts;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a log over a recording. Threads are linked by name, but only where the name is unique in both. */
final class Overlay {
    private Overlay() {}

    static Recording of(@Nullable Recording base, Workspace.Log placed) {
        Recording log = placed.recording();
        long shift = placed.alignment().shiftNanos();
        List<ThreadInfo> threads = new ArrayList<>(base == null ? List.of(ThreadInfo.NONE) : base.threads());
        int[] threadMap = link(threads, log.threads(), shift);
        List<EventTable> tables = log.tables().stream()
                .map(table -> table.moved(shift, threadMap))
                .toList();
        Facts facts = (base == null ? new Facts.Builder().build() : base.facts()).with(log.facts(), shift, threadMap);
        Origin theirs = log.origin();
        List<String> notes = new ArrayList<>(theirs.notes());
        notes.add(log.name() + " holds no date. Assumed: " + placed.alignment().describe() + ".");
        if (base == null) {
            Origin origin = theirs.dated(theirs.name(), theirs.files(), notes);
            return new Recording(origin, log.span().shifted(shift), threads, tables, facts, log.problems());
        }
        long gap = placed.alignment().gapNanos(log, base);
        if (gap > 0) {
            notes.add("So placed, it lies " + Units.duration(gap) + " away from " + base.name() + ": check its zone.");
        }
        Origin ours = base.origin();
        Origin origin = ours.dated(
                ours.name() + " + " + theirs.name(), both(ours.files(), theirs.files()), both(ours.notes(), notes));
        return new Recording(
                origin,
                base.span().union(log.span().shifted(shift)),
                base.watched(),
                threads,
                both(base.tables(), tables),
                facts,
                both(base.problems(), log.problems()));
    }

    /** Appends the log's own threads, and returns the id that each of its threads now has. */
    private static int[] link(List<ThreadInfo> threads, List<ThreadInfo> added, long shift) {
        Map<String, Integer> ours = idsByUniqueName(threads);
        Map<String, Integer> theirs = idsByUniqueName(added);
        int[] map = new int[added.size()];
        for (int id = 1; id < map.length; id++) {
            ThreadInfo thread = added.get(id);
            boolean isUnique = theirs.getOrDefault(thread.name(), 0) == id;
            map[id] = isUnique ? ours.getOrDefault(thread.name(), 0) : 0;
            if (map[id] == 0) {
                map[id] = threads.size();
                threads.add(new ThreadInfo(
                        thread.name(),
                        thread.javaId(),
                        thread.osId(),
                        thread.virtual(),
                        moved(thread.startNanos(), shift),
                        moved(thread.endNanos(), shift)));
            }
        }
        return map;
    }

    /** A name that several threads bear maps to 0. */
    private static Map<String, Integer> idsByUniqueName(List<ThreadInfo> threads) {
        Map<String, Integer> ids = new HashMap<>();
        for (int id = 1; id < threads.size(); id++) {
            ids.merge(threads.get(id).name(), id, (_, _) -> 0);
        }
        return ids;
    }

    private static long moved(long nanos, long shift) {
        return nanos == Column.ABSENT ? nanos : nanos + shift;
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
