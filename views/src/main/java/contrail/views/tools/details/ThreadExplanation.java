package contrail.views.tools.details;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.ThreadTimes;
import contrail.model.threads.wording.ThrottleWording;
import contrail.views.draw.DisplayOptions;
import contrail.views.focus.Focus;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The details of the selection, of a thread and of a span in its lane. They are added to the given parts. */
final class ThreadExplanation {
    private final Scope scope;
    private final Recording recording;
    private final DisplayOptions display;
    private final List<Part> parts;

    ThreadExplanation(Scope scope, DisplayOptions display, List<Part> parts) {
        this.scope = scope;
        this.recording = scope.recording();
        this.display = display;
        this.parts = parts;
    }

    void selection() {
        int[] threads = scope.threadIds().toArray();
        String who = threads.length == 1 ? recording.threadName(threads[0]) : Units.count(threads.length, "thread");
        String all = scope.recording().isPartial() ? "Read so far" : "Whole recording";
        parts.add(new Part.Title(scope.isWhole() ? all : "Selection"));
        parts.add(new Part.Sentence(Units.duration(scope.recordedRange().lengthNanos()) + " of " + who));
        times(scope);
    }

    void thread(int thread) {
        ThreadInfo info = recording.threads().get(thread);
        parts.add(new Part.Title(info.name()));
        if (info.javaId() > 0) {
            parts.add(new Part.Pair("Java id", info.javaId() + (info.virtual() ? " (virtual)" : "")));
        }
        times(scope.with(ThreadFilter.of(thread)));
        recording.facts().dumps().reversed().stream()
                .filter(dump -> scope.range().contains(dump.timeNanos()))
                .findFirst()
                .ifPresent(dump -> dumped(dump, thread));
    }

    void span(Focus.Span span) {
        int thread = span.thread();
        Lane lane = Lanes.of(recording).lane(thread);
        int row = lane.spans().row(span.index());
        String idle = lane.shown(span.index()) == ThreadState.IDLE ? " (idle)" : "";
        parts.add(new Part.Title(recording.maskedThreadName(thread) + " "
                + lane.state(span.index()).phrase() + idle));
        new EventExplanation(recording, display, parts).threadAndTime(thread, span.range());
        switch (lane.evidence(span.index())) {
            case Evidence.Sampled(Samples samples) -> {
                parts.add(new Part.Sentence("Inferred from samples."));
                parts.add(Part.Stack.of("First sample", new EventRef(samples.table(), row).stack()));
            }
            case Evidence.Load(ThreadLoad load) -> {
                String cores = Units.number(load.cores().getDouble(row));
                parts.add(new Part.Sentence("Inferred from the thread's CPU load of " + cores + " cores."));
            }

            case Evidence.Mounted _ ->
                parts.add(new Part.Sentence("Inferred from a virtual thread that was mounted on it."));
            case Evidence.Wait _ -> {}
        }
    }

    private void times(Scope summed) {
        Lanes lanes = Lanes.of(recording);
        Map<ThreadState, Long> byState = new EnumMap<>(ThreadState.class);
        for (ThreadState state : ThreadState.ALL) {
            byState.put(
                    state,
                    summed.threadIds()
                            .mapToLong(thread -> lanes.lane(thread).nanos(state, summed.range()))
                            .sum());
        }
        byState.values().removeIf(nanos -> nanos == 0);
        if (byState.isEmpty()) {
            return;
        }
        long total = byState.values().stream().mapToLong(Long::longValue).sum();
        parts.add(new Part.Heading("Thread time by state"));
        byState.forEach((state, nanos) -> parts.add(new Part.Share(state.label(), state, nanos, total)));

        List<ThreadTimes.Cause> causes = ThreadTimes.causes(summed);
        byCause("By cause", causes.stream().filter(cause -> !cause.why().idle()).toList(), total);
        ThrottleWording.ofWaits(recording.facts()).forEach(note -> parts.add(new Part.Sentence(note)));
        byCause(
                "Idle, waiting for work",
                causes.stream().filter(cause -> cause.why().idle()).toList(),
                total);
    }

    private void byCause(String heading, List<ThreadTimes.Cause> causes, long total) {
        if (!causes.isEmpty()) {
            parts.add(new Part.Heading(heading));
            parts.addAll(CauseShares.of(recording, causes, total));
        }
    }

    private void dumped(ThreadDump dump, int thread) {
        for (ThreadDump.Entry entry : dump.entries()) {
            if (entry.thread() != thread) {
                continue;
            }
            String lock = entry.lockClass() == null ? "" : " on " + entry.lockClass();
            parts.add(new Part.Sentence("Listed in the thread dump at " + display.time(dump.timeNanos()) + ": "
                    + entry.state().phrase() + lock + "."));
            if (entry.owner() != 0) {
                parts.add(new Part.Pair(
                        "Held by", recording.threadName(entry.owner()), new Focus.OneThread(entry.owner())));
            }
            parts.add(Part.Stack.of("Stack in the dump", entry.stack()));
        }
    }
}
