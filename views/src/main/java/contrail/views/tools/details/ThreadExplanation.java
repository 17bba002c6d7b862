package contrail.views.tools.details;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.StableNames;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.StateCause;
import contrail.model.threads.spans.ThreadTimes;
import contrail.model.threads.wording.StateWording;
import contrail.model.threads.wording.ThrottleWording;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.views.focus.Focus;
import contrail.views.kit.Block;
import contrail.views.kit.Document;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The details of the selection, of a thread and of a span in its lane. They are added to the document. */
record ThreadExplanation(Scope scope, Recording recording, TextOptions options, Document out) {

    void selection() {
        int[] threads = scope.threadIds().toArray();
        String who = threads.length == 1 ? recording.threadName(threads[0]) : Units.count(threads.length, "thread");
        String all = scope.recording().isPartial() ? "Read so far" : "Whole recording";
        out.title(scope.isWhole() ? all : "Selection");
        out.sentence(Units.duration(scope.recordedRange().lengthNanos()) + " of " + who);
        times(scope);
    }

    void thread(int thread) {
        ThreadInfo info = recording.threads().get(thread);
        out.title(info.name());
        if (info.javaId() > 0) {
            out.pair("Java id", info.javaId() + (info.virtual() ? " (virtual)" : ""));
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
        out.title(recording.maskedThreadName(thread) + " "
                + lane.state(span.index()).phrase() + idle);
        new EventExplanation(recording, options, out).threadAndTime(thread, span.range());
        switch (lane.evidence(span.index())) {
            case Evidence.Sampled(Samples samples) -> {
                out.sentence("Inferred from samples.");
                out.stack("First sample", new EventRef(samples.table(), row).stack());
            }
            case Evidence.Load(ThreadLoad load) -> {
                String cores = Units.number(load.cores().getDouble(row));
                out.sentence("Inferred from the thread's CPU load of " + cores + " cores.");
            }

            case Evidence.Mounted _ -> out.sentence("Inferred from a virtual thread that was mounted on it.");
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
        out.heading("Thread time by state");
        byState.forEach((state, nanos) -> out.add(new Block.Share(state.label(), state, nanos, total)));

        long cpuNanos = ThreadCpu.busiest(summed).stream()
                .mapToLong(ThreadCpu::cpuNanos)
                .sum();
        long unplaced = cpuNanos - byState.getOrDefault(ThreadState.RUNNING, 0L);
        if (unplaced > cpuNanos / 10) {
            out.sentence("CPU time is " + Units.duration(cpuNanos) + ". No sample tells when "
                    + Units.duration(unplaced) + " of it was used, so that is not in Running.");
        }
        List<ThreadTimes.Cause> causes = ThreadTimes.causes(summed);
        byCause("By cause", causes.stream().filter(cause -> !cause.why().idle()).toList(), total);
        ThrottleWording.ofWaits(recording.facts()).forEach(note -> out.sentence(note));
        byCause(
                "Idle, waiting for work",
                causes.stream().filter(cause -> cause.why().idle()).toList(),
                total);
    }

    private void dumped(ThreadDump dump, int thread) {
        for (ThreadDump.Entry entry : dump.entries()) {
            if (entry.thread() != thread) {
                continue;
            }
            String lock = entry.lockClass() == null ? "" : " on " + entry.lockClass();
            out.sentence("Listed in the thread dump at " + options.time(dump.timeNanos()) + ": "
                    + entry.state().phrase() + lock + ".");
            if (entry.owner() != 0) {
                out.pair("Held by", recording.threadName(entry.owner()), new Focus.OneThread(entry.owner()));
            }
            out.stack("Stack in the dump", entry.stack());
        }
    }

    /**
     * A bar for each cause, the largest first, which leads to its longest stretch. Causes that read the same, such as
     * locks whose classes differ only in their package, share a bar.
     */
    private void byCause(String heading, List<ThreadTimes.Cause> causes, long totalNanos) {
        if (causes.isEmpty()) {
            return;
        }
        Map<String, List<ThreadTimes.Cause>> byName = new TreeMap<>();
        for (ThreadTimes.Cause cause : causes) {
            String name = StateWording.of(withStableSubject(cause.why()));
            byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(cause);
        }
        List<List<ThreadTimes.Cause>> groups = byName.values().stream()
                .sorted(Comparator.comparingLong(ThreadExplanation::nanos).reversed())
                .toList();
        out.heading(heading);
        out.shares(
                groups, Explanation.MOST_LISTED, "cause", ThreadExplanation::nanos, group -> share(group, totalNanos));
    }

    private static long nanos(List<ThreadTimes.Cause> group) {
        return group.stream().mapToLong(ThreadTimes.Cause::nanos).sum();
    }

    private void share(List<ThreadTimes.Cause> group, long totalNanos) {
        ThreadTimes.Stretch longest = group.stream()
                .map(ThreadTimes.Cause::longest)
                .max(Comparator.comparingLong(ThreadTimes.Stretch::nanos))
                .orElseThrow();
        ThreadFilter threads = ThreadFilter.of(
                group.stream().flatMap(cause -> cause.threads().stream()).mapToInt(Integer::intValue));
        Block.Example example = new Block.Example(threads, Focus.ofSpan(recording, longest.thread(), longest.span()));
        out.add(new Block.Share(name(group), group.getFirst().why().shown(), nanos(group), totalNanos, example));
    }

    /** A peer or a file that has no others like it keeps its full name. */
    private static String name(List<ThreadTimes.Cause> group) {
        StateCause first = group.getFirst().why();
        boolean readAlike = group.stream()
                        .map(cause -> StateWording.of(cause.why()))
                        .distinct()
                        .count()
                == 1;
        return StateWording.of(readAlike ? first : withStableSubject(first));
    }

    /** Each client has a port of its own, and each temporary file a number. Those become stars. */
    private static StateCause withStableSubject(StateCause cause) {
        if (!(cause instanceof StateCause.Waited waited && waited.subject() instanceof String subject)) {
            return cause;
        }
        String stable = switch (waited.kind()) {
            case SOCKET_READ, SOCKET_WRITE -> StableNames.peer(subject);
            case FILE_READ, FILE_WRITE, FILE_FORCE -> StableNames.path(subject);
            default -> subject;
        };
        return new StateCause.Waited(
                waited.kind(), stable, waited.resource(), waited.site(), waited.idle(), waited.fromDumps());
    }
}
