package contrail.model.topics.jvm;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.JvmEvents.Kind;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Method;
import contrail.model.data.table.Rows;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import contrail.model.topics.readings.CodeHeap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The tables of the JVM's own work. */
final class JvmWorkListings {
    /** The operations of one name, the longest first. */
    record Operations(List<VmOperation> all) {
        VmOperation longest() {
            return all.getFirst();
        }

        long totalNanos() {
            return all.stream().mapToLong(VmOperation::totalNanos).sum();
        }

        /** Null if none of them has the value. */
        @Nullable
        Long sum(ToLongFunction<VmOperation> value) {
            long[] recorded = all.stream()
                    .mapToLong(value)
                    .filter(nanos -> nanos != Column.ABSENT)
                    .toArray();
            return recorded.length == 0 ? null : Arrays.stream(recorded).sum();
        }

        long max(ToLongFunction<VmOperation> value) {
            return all.stream().mapToLong(value).max().orElse(Column.ABSENT);
        }
    }

    /** The deoptimisations at one place, for one reason. */
    record Deoptimisations(EventRef last, int count) {}

    private JvmWorkListings() {}

    static Listing<Operations> operations(Scope scope) {
        Map<Key, List<VmOperation>> byName = new LinkedHashMap<>();
        VmOperation.in(scope)
                .forEach(one -> byName.computeIfAbsent(Key.named(one.name()), _ -> new ArrayList<>())
                        .add(one));
        List<Operations> rows = byName.values().stream()
                .map(Operations::new)
                .sorted(Comparator.comparingLong(Operations::totalNanos).reversed())
                .toList();
        return Listing.of(
                        "operations",
                        "VM operations",
                        rows,
                        row -> Key.named(row.longest().name()))
                .with(
                        "operation",
                        "Operation",
                        ValueType.TEXT,
                        row -> row.longest().name())
                .with(
                        "safepoint",
                        "Stops all threads",
                        ValueType.TEXT,
                        row -> row.longest().atSafepoint())
                .with("count", "Count", ValueType.COUNT, row -> row.all.size())
                .with("totalNanos", "Total", ValueType.DURATION, row -> row.sum(VmOperation::nanos))
                .with("maxNanos", "Max", ValueType.DURATION, row -> row.max(VmOperation::nanos))
                .with("reachNanos", "Total to reach", ValueType.DURATION, row -> row.sum(VmOperation::reachNanos))
                .with("maxReachNanos", "Max to reach", ValueType.DURATION, row -> row.max(VmOperation::reachNanos));
    }

    static Listing<VmOperation> safepoints(Scope scope) {
        Recording recording = scope.recording();
        List<VmOperation> rows =
                VmOperation.in(scope).stream().filter(VmOperation::atSafepoint).toList();
        return Listing.of("safepoints", "Safepoints", rows, row -> Key.event(recording, row.event()))
                .with("time", "Time", ValueType.TIME, row -> row.event().start())
                .with("operation", "Operation", ValueType.TEXT, VmOperation::name)
                .with("reachNanos", "Time to reach", ValueType.DURATION, VmOperation::reachNanos)
                .with("durationNanos", "Operation took", ValueType.DURATION, VmOperation::nanos)
                .with("caller", "Asked for by", ValueType.TEXT, row -> {
                    int caller = (int) JvmEvents.amount(row.event(), JvmEvents.CALLER);
                    return caller == 0 ? null : recording.threadName(caller);
                });
    }

    static Listing<EventRef> compilations(Scope scope) {
        List<EventRef> rows = new ArrayList<>(JvmEvents.in(scope, Kind.COMPILATIONS));
        rows.sort(Comparator.comparingLong(EventRef::duration).reversed());
        return Listing.of("compilations", "Compilations", rows, row -> Key.event(scope.recording(), row))
                .with("time", "Time", ValueType.TIME, EventRef::start)
                .with("method", "Method", ValueType.TEXT, row -> row.text(JvmEvents.METHOD))
                .with("durationNanos", "Duration", ValueType.DURATION, EventRef::duration)
                .with("tier", "Tier", ValueType.ID, row -> row.number(JvmEvents.TIER))
                .with("codeBytes", "Code", ValueType.BYTES, row -> row.number(JvmEvents.CODE_SIZE))
                .with(
                        "succeeded",
                        "Succeeded",
                        ValueType.TEXT,
                        row -> row.number(JvmEvents.SUCCEEDED) == null ? null : row.is(JvmEvents.SUCCEEDED));
    }

    static Listing<Deoptimisations> deoptimisations(Scope scope) {
        EventTable table = JvmEvents.of(scope.facts(), Kind.DEOPTIMISATIONS);
        Map<Key, Deoptimisations> byPlace = new LinkedHashMap<>();
        scope.forEachRow(table, row -> {
            EventRef event = new EventRef(table, row);
            byPlace.merge(
                    placeOf(event),
                    new Deoptimisations(event, 1),
                    (before, _) -> new Deoptimisations(event, before.count + 1));
        });
        List<Deoptimisations> rows = byPlace.values().stream()
                .sorted(Comparator.comparingInt(Deoptimisations::count).reversed())
                .toList();
        return Listing.of("deoptimisations", "Deoptimisations", rows, row -> placeOf(row.last))
                .with("method", "Method", ValueType.TEXT, row -> row.last.text(JvmEvents.METHOD))
                .with(
                        "line",
                        "Line",
                        ValueType.ID,
                        row -> JvmEvents.amount(row.last, JvmEvents.LINE) == 0 ? null : row.last.number(JvmEvents.LINE))
                .with("reason", "Reason", ValueType.TEXT, row -> row.last.text(JvmEvents.REASON))
                .with("action", "Action", ValueType.TEXT, row -> row.last.text(JvmEvents.ACTION))
                .with("count", "Count", ValueType.COUNT, Deoptimisations::count);
    }

    static Listing<CodeHeap> codeCache(Scope scope) {
        return Listing.of("codeCache", "Code cache", CodeHeap.lastIn(scope), heap -> Key.named(heap.name()))
                .with("name", "Part", ValueType.TEXT, CodeHeap::name)
                .with("time", "Read at", ValueType.TIME, heap -> heap.reading().start())
                .with("usedBytes", "Used", ValueType.BYTES, CodeHeap::usedBytes)
                .with("sizeBytes", "Size", ValueType.BYTES, CodeHeap::sizeBytes)
                .withDisplay("Share", ValueType.FRACTION, CodeHeap::usedShare)
                .with("timesFull", "Times full", ValueType.COUNT, CodeHeap::timesFull);
    }

    static Listing<Throttling> throttling(Scope scope) {
        return Listing.of(
                        "throttling",
                        "CPU throttling",
                        Throttling.in(scope),
                        step -> new Key.OfTime(step.range().endNanos()))
                .with(
                        "from",
                        "From",
                        ValueType.TIME,
                        step -> step.sinceStart() ? Column.ABSENT : step.range().startNanos())
                .with("to", "To", ValueType.TIME, step -> step.range().endNanos())
                .with("periods", "Periods", ValueType.COUNT, Throttling::periods)
                .with("throttledPeriods", "Throttled", ValueType.COUNT, Throttling::throttledPeriods)
                .withDisplay("Share", ValueType.FRACTION, Throttling::share)
                .with("throttledNanos", "Time throttled", ValueType.DURATION, Throttling::nanos)
                .withDisplay("Note", ValueType.TEXT, step -> step.sinceStart() ? "since the container started" : "");
    }

    static Listing<ThreadFamily> threadStarts(Scope scope) {
        return Listing.of("threadStarts", "Threads started", ThreadFamily.in(scope), family -> Key.named(family.name()))
                .with("name", "Threads", ValueType.TEXT, ThreadFamily::name)
                .with("started", "Started", ValueType.COUNT, ThreadFamily::started)
                .with("alive", "Still alive", ValueType.COUNT, ThreadFamily::alive)
                .with("parent", "Mostly by", ValueType.TEXT, ThreadFamily::parent)
                .with(
                        "site",
                        "Mostly in",
                        ValueType.TEXT,
                        family -> JvmWording.site(scope.recording(), family.stack())
                                .or(family::starter)
                                .map(Method::qualifiedName)
                                .orElse(null));
    }

    static Listing<LoaderGroup> loaders(Scope scope) {
        return Listing.of("classLoaders", "Class loaders", LoaderGroup.in(scope), group -> Key.named(group.name()))
                .with("name", "Loader", ValueType.TEXT, LoaderGroup::name)
                .with("loaders", "Loaders", ValueType.COUNT, LoaderGroup::loaders)
                .with("classes", "Classes", ValueType.COUNT, LoaderGroup::classes)
                .with("addedLoaders", "Loaders added", ValueType.COUNT, LoaderGroup::addedLoaders)
                .with("addedClasses", "Classes added", ValueType.COUNT, LoaderGroup::addedClasses);
    }

    /** The readings that the chart shows, for programs. */
    static Listing<Integer> counts(String key, TimeSeries series, Scope scope) {
        int first = series.firstAt(scope.range().startNanos());
        List<Integer> rows = Rows.of(series.firstAt(scope.range().endNanos() + 1) - first, index -> first + index);
        return Listing.of(key, "", rows, index -> new Key.OfTime(series.time(index)))
                .withData("time", ValueType.TIME, series::time)
                .withData(
                        "count",
                        ValueType.COUNT,
                        index -> Double.isNaN(series.value(index)) ? null : Math.round(series.value(index)));
    }

    private static Key placeOf(EventRef event) {
        String line = String.valueOf(event.number(JvmEvents.LINE));
        return Key.named(
                event.text(JvmEvents.METHOD), line, event.text(JvmEvents.REASON), event.text(JvmEvents.ACTION));
    }
}
