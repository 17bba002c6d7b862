package contrail.model.export.convert;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.NestedBars;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.spans.StateCause;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.WaitsFor;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StateWording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes each thread's tracks: its states, its calls, its events and what it held. Then it joins waiters to holders. */
final class ThreadTracks {
    /** A stretch in which a thread held something that others waited for. */
    private record Hold(TimeRange range, String what, boolean inferred) {
        String marked(String text) {
            return inferred ? text + " (inferred)" : text;
        }
    }

    /** A thread, and a time at which both its wait and the hold went on. */
    private record Waiter(int thread, long nanos) {}

    private record PlacedHold(Hold hold, int track, List<Waiter> waiters) {}

    private final Scope scope;
    private final Recording recording;
    private final TimeRange range;
    private final TraceEvents events;
    private final Lanes lanes;
    private final Map<Integer, Map<Hold, List<Waiter>>> holdsByThread = new HashMap<>();
    private final int[] stateTracks;
    private final List<PlacedHold> holds = new ArrayList<>();

    ThreadTracks(Scope scope, TraceEvents events) {
        this.scope = scope;
        this.events = events;
        recording = scope.recording();
        range = scope.recordedRange();
        lanes = Lanes.of(recording);

        stateTracks = new int[recording.threads().size()];
    }

    /** Whether any of the scope's threads has a track. */
    static boolean anyIn(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        NestedBars bars = NestedBars.of(scope.recording());
        TimeRange range = scope.recordedRange();
        return scope.threadIds()
                .anyMatch(thread -> Stream.concat(
                                Stream.of(lanes.lane(thread).spans(), bars.marks(thread)), bars.levels(thread).stream())
                        .anyMatch(spans -> spansIn(spans, range).findAny().isPresent()));
    }

    /** How many slices the tracks of states will have. */
    static long stateCount(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        TimeRange range = scope.recordedRange();
        return scope.threadIds()
                .mapToLong(thread -> spansIn(lanes.lane(thread).spans(), range).count())
                .sum();
    }

    void write(DoubleConsumer progress) throws IOException {
        for (int thread = 1; thread < stateTracks.length; thread++) {
            String name = recording.maskedThreadName(thread);
            if (scope.threads().includes(thread)) {
                writeStates(thread, name);
                for (Calls calls : recording.facts().calls()) {
                    writeCalls(thread, name + " / calls", calls);
                }
                writeEvents(thread, name + " / events");
            }
            progress.accept(thread / (double) stateTracks.length);
        }
        for (int holder : new TreeSet<>(holdsByThread.keySet())) {
            writeHolds(holder, recording.maskedThreadName(holder) + " / holds");
        }
        for (PlacedHold placed : holds) {
            String name = placed.hold.marked("waits for holder");
            for (Waiter waiter : placed.waiters) {
                events.flow(name, waiter.nanos(), stateTracks[waiter.thread()], placed.track);
            }
        }
    }

    private void writeStates(int thread, String name) throws IOException {
        Lane lane = lanes.lane(thread);
        Spans spans = lane.spans();
        for (int span : spansIn(spans, range).toArray()) {
            if (stateTracks[thread] == 0) {
                stateTracks[thread] = events.addTrack(name);
            }
            StateCause cause = lanes.cause(thread, span);
            boolean inferred = lane.evidence(span).inferred();
            Map<String, Object> details = new HashMap<>();
            details.put("state", cause.shown().label());
            details.put("inferred", inferred);
            StateWording.site(cause).ifPresent(site -> details.put("site", site));
            String label = (cause.idle() ? "idle: " : "") + StateWording.brief(cause, inferred);
            TimeRange shown = Slice.within(range, spans.start(span), spans.end(span));
            events.slice(stateTracks[thread], new Slice(shown, "state", label, details));
            if (lane.evidence(span) instanceof Evidence.Wait(Waits waits)
                    && cause instanceof StateCause.Waited waited) {
                link(new EventRef(waits.table(), spans.row(span)), shown, waited);
            }
        }
    }

    /** A wait may outlast many holders. It is linked to the main one, which need not be one of the scope's threads. */
    private void link(EventRef wait, TimeRange shown, StateCause.Waited cause) {
        WaitsFor edge = WaitsFor.main(recording, wait).orElse(null);
        if (edge == null || edge.holder() == wait.thread()) {
            return;
        }
        TimeRange both =
                Slice.within(shown, edge.range().startNanos(), edge.range().endNanos());
        Ownership monitors = Ownership.of(recording);
        String what = wait.table().equals(monitors.table())
                ? monitors.monitorOf(wait.row()).label()
                : ResourceWording.of(cause.resource());
        Hold hold = new Hold(
                Slice.within(range, edge.held().startNanos(), edge.held().endNanos()),
                what,
                edge.isInferred() || cause.fromDumps());
        if (both.lengthNanos() > 0) {
            holdsByThread
                    .computeIfAbsent(edge.holder(), _ -> new LinkedHashMap<>())
                    .computeIfAbsent(hold, _ -> new ArrayList<>(1))
                    .add(new Waiter(wait.thread(), both.startNanos() + both.lengthNanos() / 2));
        }
    }

    /** A thread's rows come callers first, and clipping them to the range keeps that order. */
    private void writeCalls(int thread, String name, Calls calls) throws IOException {
        EventTable table = calls.table();
        RowGroups rows = RowsByThread.of(recording, table);
        TrackGroup tracks = new TrackGroup(events, name, true);
        for (int i = 0; i < rows.size(thread); i++) {
            int row = rows.row(thread, i);
            if (range.touches(table.start(row), table.end(row))) {
                String method = table.symbols().text(calls.method().getInt(row), "unknown");
                TimeRange shown = Slice.within(range, table.start(row), table.end(row));
                String label = calls.isComplete(row) ? method : method + " (length inferred)";
                Map<String, Object> details = Map.of(
                        "inferred",
                        !calls.isComplete(row),
                        "threw",
                        calls.threw().get(row) == 1);
                tracks.add(new Slice(shown, "call", label, details));
            }
        }
        tracks.finish();
    }

    /** The application's own events, mounts and pinning of virtual threads, an agent's calls, and the lines of a log. */
    private void writeEvents(int thread, String name) throws IOException {
        NestedBars bars = NestedBars.of(recording);
        List<Spans> levels = new ArrayList<>(bars.levels(thread));
        levels.add(bars.marks(thread));
        List<Slice> slices = new ArrayList<>();
        for (Spans spans : levels) {
            spansIn(spans, range).forEach(span -> {
                EventRef event = bars.event(spans, span);
                if (!event.table().type().equals(Calls.TYPE)) {
                    TimeRange shown = Slice.within(
                            range, event.range().startNanos(), event.range().endNanos());
                    slices.add(new Slice(shown, "event", bars.label(spans, span), Map.of()));
                }
            });
        }
        new TrackGroup(events, name, true).addAllAndFinish(slices);
    }

    /** Holds do not nest, because a flow ends at the innermost slice of its track. */
    private void writeHolds(int thread, String name) throws IOException {
        List<Map.Entry<Hold, List<Waiter>>> held =
                new ArrayList<>(holdsByThread.getOrDefault(thread, Map.of()).entrySet());
        held.sort(Comparator.comparingLong(entry -> entry.getKey().range().startNanos()));
        TrackGroup tracks = new TrackGroup(events, name, false);
        for (Map.Entry<Hold, List<Waiter>> entry : held) {
            Hold hold = entry.getKey();
            Slice slice =
                    new Slice(hold.range, "hold", hold.marked("holds " + hold.what), Map.of("inferred", hold.inferred));
            holds.add(new PlacedHold(hold, tracks.add(slice), entry.getValue()));
        }
        tracks.finish();
    }

    /** The spans that overlap the range, and the instants that lie in it. */
    private static IntStream spansIn(Spans spans, TimeRange range) {
        return IntStream.range(spans.firstEndingAfter(range.startNanos() - 1), spans.size())
                .takeWhile(span -> spans.start(span) <= range.endNanos())
                .filter(span -> spans.start(span) == spans.end(span)
                        || range.overlapNanos(spans.start(span), spans.end(span)) > 0);
    }
}
