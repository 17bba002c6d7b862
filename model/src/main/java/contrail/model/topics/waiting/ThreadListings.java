package contrail.model.topics.waiting;

import contrail.model.Scope;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.data.Key;
import contrail.model.data.Origin;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.ThreadTimes;
import contrail.model.threads.wording.DumpWording;
import contrail.model.threads.wording.ThrottleWording;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The table of thread states. */
public final class ThreadListings {
    private ThreadListings() {}

    public static Listing<ThreadTimes> states(Scope scope) {
        List<ThreadInfo> threads = scope.recording().threads();
        Listing<ThreadTimes> listing = Listing.of(
                        "threads",
                        "Time in each state",
                        ThreadTimes.of(scope),
                        row -> Key.thread(scope.recording(), row.thread()))
                .with(
                        "name",
                        "Thread",
                        ValueType.TEXT,
                        row -> threads.get(row.thread()).name())
                .withData(
                        "javaId",
                        ValueType.ID,
                        row -> threads.get(row.thread()).javaId() > 0
                                ? threads.get(row.thread()).javaId()
                                : Column.ABSENT)
                .withData(
                        "virtual",
                        ValueType.TEXT,
                        row -> threads.get(row.thread()).virtual());
        // One dump has no length, so people are spared a table of zeros.
        boolean hasLength = scope.recording().span().lengthNanos() > 0;
        for (ThreadState state : EnumSet.complementOf(EnumSet.of(ThreadState.IDLE))) {
            listing = listing.with(
                    "stateNanos." + state.name().toLowerCase(Locale.ROOT),
                    hasLength ? state.label() : "",
                    ValueType.DURATION,
                    row -> row.nanos(state));
        }
        Lanes lanes = Lanes.of(scope.recording());
        listing = listing.with(
                "idleNanos",
                hasLength ? "Of these, idle" : "",
                ValueType.DURATION,
                row -> lanes.lane(row.thread()).nanos(ThreadState.IDLE, scope.range()));
        return withMounts(withLastDump(listing, scope), scope);
    }

    private static Listing<ThreadTimes> withMounts(Listing<ThreadTimes> listing, Scope scope) {
        List<Activities> all = scope.facts().activities(Activities.Kind.MOUNT);
        long[] mounts = new long[scope.recording().threads().size()];
        long[] nanos = new long[mounts.length];
        for (Activities mounted : all) {
            EventTable table = mounted.table();
            scope.forEachRow(table, row -> {
                mounts[table.thread(row)]++;
                nanos[table.thread(row)] += scope.clippedNanos(table, row);
            });
        }
        boolean traced = !all.isEmpty();
        return listing.with(
                        "mounts",
                        traced ? "Mounts" : "",
                        ValueType.COUNT,
                        row -> traced ? mounts[row.thread()] : Column.ABSENT)
                .with(
                        "mountedNanos",
                        traced ? "Mounted" : "",
                        ValueType.DURATION,
                        row -> traced ? nanos[row.thread()] : Column.ABSENT);
    }

    private static Listing<ThreadTimes> withLastDump(Listing<ThreadTimes> listing, Scope scope) {
        Map<Integer, ThreadDump.Entry> entries = new HashMap<>();
        ThreadDump.lastIn(scope).ifPresent(dump -> dump.entries().forEach(entry -> entries.put(entry.thread(), entry)));
        Function<ThreadTimes, Optional<ThreadDump.Entry>> entryOf =
                row -> Optional.ofNullable(entries.get(row.thread()));
        Listing<ThreadTimes> withState = listing.withData(
                "state",
                ValueType.TEXT,
                row -> entryOf.apply(row)
                        .map(entry -> entry.state().name().toLowerCase(Locale.ROOT))
                        .orElse(null));
        if (scope.recording().origin().kind() != Origin.Kind.THREAD_DUMP) {
            return withState;
        }
        return withState.withDisplay(
                "In the last dump",
                ValueType.TEXT,
                row -> entryOf.apply(row)
                        .map(entry -> DumpWording.activity(entry, scope.recording()))
                        .orElse("not listed"));
    }

    public static Result result(Query query) {
        List<String> notes = ThrottleWording.ofWaits(query.scope().facts());
        return new Result(query.source(), notes, Map.of("notes", notes), List.of(states(query.scope())));
    }
}
