package contrail.model.topics.requests;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Method;
import contrail.model.data.table.RowGroups;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.waits.BlockingCall;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSite;
import contrail.model.topics.cpu.CpuSeries;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Cuts a stretch of a thread's time into steps that leave no gap. */
final class Steps {

    private static final long LONGEST_BRIDGE_NANOS = 500_000_000;

    private static final double FULL = 0.85;
    private static final int MOST_SAMPLES = 200;

    private final Recording recording;
    private final int thread;
    private final List<Step> steps = new ArrayList<>();

    private Steps(Recording recording, int thread) {
        this.recording = recording;
        this.thread = thread;
    }

    static List<Step> of(Recording recording, int thread, TimeRange range) {
        Steps path = new Steps(recording, thread);
        Lane lane = Lanes.of(recording).lane(thread);
        Spans spans = lane.spans();
        long at = range.startNanos();
        for (int span = spans.firstEndingAfter(at);
                span < spans.size() && spans.start(span) < range.endNanos();
                span++) {
            TimeRange part = range.clamp(new TimeRange(spans.start(span), spans.end(span)));
            path.addGap(at, part.startNanos());
            path.addSpan(lane, span, part);
            at = part.endNanos();
        }
        path.addGap(at, range.endNanos());
        return path.bridged();
    }

    private void addSpan(Lane lane, int span, TimeRange range) {
        int row = lane.spans().row(span);
        ThreadState state = lane.state(span);
        switch (lane.evidence(span)) {
            case Evidence.Wait(Waits waits) -> {
                WaitSite spot = WaitIndex.of(recording).spotOf(waits.table(), row);
                WaitPlace place = spot.place();
                Method site =
                        place.resource().kind().hasHolder() || place.caller() == null ? place.site() : place.caller();
                add(new Step(range, state, site, StallId.of(spot, row), new EventRef(waits.table(), row)));
            }
            case Evidence.Sampled(Samples samples) -> addSampled(range, state, samples.table(), row);
            case Evidence.Load _, Evidence.Mounted _ -> {
                boolean goesOn = !steps.isEmpty() && steps.getLast().state() == state;
                add(
                        goesOn
                                ? steps.getLast().during(range.startNanos(), range.endNanos())
                                : new Step(range, state, null, null, null));
            }
        }
    }

    /** Each sample stands for the time until the next. */
    private void addSampled(TimeRange range, ThreadState state, EventTable samples, int firstRow) {
        RowGroups rows = RowsByThread.of(recording, samples);
        int first = rows.firstStartingAt(samples, thread, range.startNanos());
        int end = rows.firstStartingAt(samples, thread, range.endNanos());
        int stride = 1 + (end - first) / MOST_SAMPLES;
        long at = range.startNanos();
        for (int i = first; at < range.endNanos(); i += stride) {
            int row = i < end ? rows.row(thread, i) : firstRow;
            long until = i + stride < end ? samples.start(rows.row(thread, i + stride)) : range.endNanos();
            add(new Step(
                    new TimeRange(at, until),
                    state,
                    StackCode.of(recording, samples, row).site(),
                    null,
                    new EventRef(samples, row)));
            at = until;
        }
    }

    /** Calls that were too short for an event, or that the JVM did not keep, may show in native samples. */
    private void addGap(long start, long end) {
        if (end <= start) {
            return;
        }
        for (Samples samples : recording.facts().samples(Samples.Kind.NATIVE)) {
            RowGroups rows = RowsByThread.of(recording, samples.table());
            int next = rows.firstStartingAt(samples.table(), thread, start);
            if (next < rows.size(thread) && samples.table().start(rows.row(thread, next)) < end) {
                EventRef sample = new EventRef(samples.table(), rows.row(thread, next));
                StackCode code = StackCode.of(recording, sample.table(), sample.row());
                if (!code.isIdle() && BlockingCall.in(sample.stack()) instanceof BlockingCall call) {
                    add(new Step(new TimeRange(start, end), call.kind().state(), code.site(), null, sample));
                    return;
                }
            }
        }
        add(new Step(new TimeRange(start, end), ThreadState.UNKNOWN, null, null, null));
    }

    /** Samplers skip turns, and on a full machine most of them. A gap beside computing is taken for more of it. */
    private List<Step> bridged() {
        List<Step> found = List.copyOf(steps);
        steps.clear();
        for (int i = 0; i < found.size(); i++) {
            Step step = found.get(i);
            List<Step> running = step.state() != ThreadState.UNKNOWN
                    ? List.of()
                    : found.subList(Math.max(0, i - 1), Math.min(found.size(), i + 2)).stream()
                            .filter(other -> other.state() == ThreadState.RUNNING)
                            .toList();
            boolean goesOn = !running.isEmpty()
                    && (isMachineFull(step.range())
                            || step.range().lengthNanos()
                                    <= (running.size() > 1
                                            ? LONGEST_BRIDGE_NANOS
                                            : Math.min(
                                                    LONGEST_BRIDGE_NANOS,
                                                    running.getFirst().range().lengthNanos())));
            add(
                    goesOn
                            ? running.getFirst()
                                    .during(
                                            step.range().startNanos(),
                                            step.range().endNanos())
                            : step);
        }
        return steps;
    }

    private boolean isMachineFull(TimeRange range) {
        CpuSeries load = new CpuSeries(recording.facts().cpuLoad());
        int reading = load.readingAt(range.startNanos() + range.lengthNanos() / 2);
        return reading >= 0 && load.load().machineTotal()[reading] >= FULL;
    }

    private void add(Step step) {
        Step last = steps.isEmpty() ? null : steps.getLast();
        if (last != null
                && last.stall() == null
                && step.stall() == null
                && last.state() == step.state()
                && Objects.equals(last.site(), step.site())) {
            steps.set(
                    steps.size() - 1,
                    last.during(last.range().startNanos(), step.range().endNanos()));
        } else if (step.range().lengthNanos() > 0) {
            steps.add(step);
        }
    }
}
