package contrail.model;

import contrail.model.data.Origin;
import contrail.model.data.ThreadLinks;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.LoggedCollections;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.TableMerge;
import contrail.model.data.text.Units;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a trace, dumps, a log or readings over a recording. */
public final class Overlay {
    private static final long LARGEST_OFFSET_NANOS = TimeUnit.HOURS.toNanos(18);

    private Overlay() {}

    /** A log has no thread ids, so its threads are linked by name, but only where the name is unique in both. */
    static Recording of(@Nullable Recording base, Workspace.Log placed) {
        Recording log = placed.recording();
        List<String> notes = new ArrayList<>();
        notes.add(log.name() + " holds no date. Assumed: " + placed.alignment().describe() + ".");
        long gap = base == null ? 0 : placed.alignment().gapNanos(log, base);
        if (base != null && gap > 0) {
            notes.add("So placed, it lies " + Units.duration(gap) + " away from " + base.name() + ": check its zone.");
        }
        List<ThreadInfo> ours = threadsOf(base);
        return lay(base, log, placed.alignment().shiftNanos(), linkByName(ours, log.threads()), notes);
    }

    static Recording of(@Nullable Recording base, Workspace.Part placed) {
        Recording part = placed.recording();
        boolean areDumps = part.origin().kind().showsThreads();
        List<String> notes = new ArrayList<>();
        notes.add(part.name()
                + (areDumps
                        ? " is of the flight recording's run, inferred from its threads and its time."
                        : " is taken to be of this run (inferred)."));
        if (part.origin().kind() == Origin.Kind.MODULES) {
            notes.set(0, "Module descriptors are read from " + part.name() + ".");
        } else if (Math.abs(placed.shiftNanos()) > LARGEST_OFFSET_NANOS
                || (placed.shiftNanos() % TimeUnit.MINUTES.toNanos(1) != 0)) {
            notes.add("It is put on that recording's clock (inferred).");
        } else if (placed.shiftNanos() != 0) {
            ZoneOffset zone = ZoneOffset.ofTotalSeconds((int) TimeUnit.NANOSECONDS.toSeconds(-placed.shiftNanos()));
            notes.add("To fit that recording, its times are moved from the zone " + zone + " (inferred).");
        }
        ThreadLinks links = new ThreadLinks(threadsOf(base));
        int[] known = areDumps
                ? part.threads().stream().mapToInt(links::byIds).toArray()
                : linkByName(threadsOf(base), part.threads());
        if (areDumps || base == null) {
            return lay(base, part, placed.shiftNanos(), known, notes);
        }
        Arrays.setAll(
                known,
                id -> part.threads().get(id).osId() > 0
                        ? links.byOsId(part.threads().get(id).osId())
                        : known[id]);
        return beside(base, part, placed.shiftNanos(), known, notes);
    }

    /** A log neither lengthens the time in which threads were followed, nor adds a thread of which it gives only the name. */
    private static Recording beside(Recording base, Recording log, long shift, int[] known, List<String> remarks) {
        Facts theirs =
                log.facts().without(ThreadDump.class).without(JvmStart.class).without(JvmDetails.class);
        BitSet active = new BitSet();
        Stream.concat(
                        Stream.of(theirs.threadLoad().table())
                                .filter(_ -> base.facts().threadLoad().isEmpty()),
                        theirs.waits().stream().map(Waits::table))
                .forEach(table ->
                        IntStream.range(0, table.size()).map(table::thread).forEach(active::set));
        List<ThreadInfo> threads = new ArrayList<>(base.threads());
        int[] threadMap = append(threads, log.threads(), known, shift, active::get);
        List<EventTable> tables = log.tables().stream()
                .map(table -> table.moved(shift, threadMap))
                .toList();
        Facts facts = LoggedCollections.join(base, theirs.moved(shift, threadMap), threads.size());
        Origin ours = base.origin();
        Origin origin =
                ours.dated(ours.name(), both(ours.files(), log.origin().files()), both(ours.notes(), remarks), 0);
        return new Recording(
                origin,
                base.span(),
                base.watched(),
                base.extent().union(log.span().shifted(shift)),
                threads,
                joined(base.tables(), tables),
                facts,
                both(base.problems(), log.problems()));
    }

    /** The lines of several logs are one table. */
    private static List<EventTable> joined(List<EventTable> ours, List<EventTable> theirs) {
        Map<String, EventTable> byName = new LinkedHashMap<>();
        both(ours, theirs).forEach(table -> byName.merge(table.type().name(), table, TableMerge::ofSources));
        return List.copyOf(byName.values());
    }

    private static List<ThreadInfo> threadsOf(@Nullable Recording base) {
        return base == null ? List.of(ThreadInfo.NONE) : base.threads();
    }

    /** The array gives the base's id of each added thread, or 0 for one that the base lacks. */
    private static Recording lay(
            @Nullable Recording base, Recording added, long shift, int[] known, List<String> remarks) {
        List<ThreadInfo> threads = new ArrayList<>(threadsOf(base));
        int[] threadMap = append(threads, added.threads(), known, shift, _ -> true);
        List<EventTable> tables = added.tables().stream()
                .map(table -> table.moved(shift, threadMap))
                .toList();
        Facts facts = (base == null ? new Facts.Builder().build() : base.facts()).with(added.facts(), shift, threadMap);
        Origin theirs = added.origin();
        List<String> notes = both(theirs.notes(), remarks);
        if (base == null) {
            Origin origin = theirs.dated(theirs.name(), theirs.files(), notes, shift);
            return new Recording(origin, added.span().shifted(shift), threads, tables, facts, added.problems());
        }
        Origin ours = base.origin();
        Origin origin = ours.dated(
                ours.name() + " + " + theirs.name(), both(ours.files(), theirs.files()), both(ours.notes(), notes), 0);
        return new Recording(
                origin,
                base.span().union(added.span().shifted(shift)),
                base.watched(),
                base.extent().union(added.span().shifted(shift)),
                threads,
                both(base.tables(), tables),
                facts,
                both(base.problems(), added.problems()));
    }

    private static int[] linkByName(List<ThreadInfo> threads, List<ThreadInfo> added) {
        Map<String, Integer> ours = idsByUniqueName(threads);
        Map<String, Integer> theirs = idsByUniqueName(added);
        int[] known = new int[added.size()];
        for (int id = 1; id < known.length; id++) {
            String name = added.get(id).name();
            boolean isUnique = theirs.getOrDefault(name, 0) == id;
            known[id] = isUnique ? ours.getOrDefault(name, 0) : 0;
        }
        return known;
    }

    /** Appends the threads that are not known yet, and returns the id that each added thread now has. */
    private static int[] append(
            List<ThreadInfo> threads, List<ThreadInfo> added, int[] known, long shift, IntPredicate isWanted) {
        int[] map = known.clone();
        for (int id = 1; id < map.length; id++) {
            ThreadInfo thread = added.get(id);
            if (map[id] == 0 && isWanted.test(id)) {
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
