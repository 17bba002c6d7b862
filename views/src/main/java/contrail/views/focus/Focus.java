package contrail.views.focus;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.threads.dumps.DumpIndex;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.model.threads.spans.Evidence;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.topics.stacks.MethodRuns;
import contrail.model.topics.stacks.Split;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The one thing that the details are about. */
public sealed interface Focus extends Target {
    static Focus none() {
        return new None();
    }

    /** The details then describe the selected time and threads. */
    record None() implements Focus {}

    record Event(EventRef event) implements Focus {
        /** A wait that is made from dumps or samples is in no file. It is found again by its thread and time, as a span is. */
        public boolean isInferredWait() {
            return DumpedWaits.isOfDumps(event.table()) || event.table().type().equals(Waits.SAMPLED);
        }
    }

    /** A span of a thread's lane whose state is inferred. */
    record Span(int thread, int index, TimeRange range) implements Focus {}

    record OneThread(int thread) implements Focus {}

    record Cause(RootCause cause) implements Focus {}

    record Stall(StallId id) implements Focus {}

    record Lock(Monitor monitor) implements Focus {}

    record Ring(Deadlock deadlock) implements Focus {}

    /**
     * Threads as one dump shows them, or without threads the dump itself.
     *
     * @param dump its position among the dumps of the recording
     */
    record Dumped(int dump, List<Integer> threads) implements Focus {
        /** The sightings are from one dump, and there is at least one. */
        public static Dumped of(List<ThreadSighting> sightings) {
            return new Dumped(
                    sightings.getFirst().dump(),
                    sightings.stream().map(ThreadSighting::thread).toList());
        }

        /** Those of the threads that the dump lists. Builds the index of dumps, so not for the FX thread. */
        public List<ThreadSighting> sightings(Recording recording) {
            DumpIndex index = DumpIndex.of(recording);
            return threads.stream()
                    .flatMap(thread -> index.find(thread, dump).stream())
                    .toList();
        }
    }

    record Module(String name) implements Focus {}

    /** A method, with the callers that led to it where a flame graph gives them, outermost first. */
    record Code(List<String> path, String summary) implements Focus {
        /** In the form that IDEs turn into links. */
        public String stackTrace() {
            return path.reversed().stream()
                    .filter(name -> !Split.isHeading(name))
                    .map(name -> "\tat " + name + "(Unknown Source)\n")
                    .collect(Collectors.joining());
        }
    }

    /** A stack that belongs to no one event. The innermost frame comes first, and there is at least one. */
    record Stack(List<Frame> frames) implements Focus {}

    /** A method with the times at which threads were in it, which the timeline marks. */
    record Runs(MethodRuns runs) implements Focus {}

    /** A recorded wait is its event; any other span stands for itself. Builds the lanes, so not for the FX thread. */
    static Focus ofSpan(Recording recording, int thread, int index) {
        Lane lane = Lanes.of(recording).lane(thread);
        Spans spans = lane.spans();
        if (lane.evidence(index) instanceof Evidence.Wait(Waits waits)) {
            return new Event(new EventRef(waits.table(), spans.row(index)));
        }
        return new Span(thread, index, new TimeRange(spans.start(index), spans.end(index)));
    }

    default Optional<TimeRange> time() {
        return switch (this) {
            case Event(EventRef event) -> Optional.of(event.range());
            case Span span -> Optional.of(span.range());
            default -> Optional.empty();
        };
    }

    /** 0 if it is about no one thread. */
    default int thread() {
        return switch (this) {
            case Event(EventRef event) -> event.thread();
            case Cause(RootCause cause) -> cause.thread();
            case Runs(MethodRuns runs) -> runs.threads().findFirst().orElse(0);
            case Dumped dumped when dumped.threads.size() == 1 -> dumped.threads.getFirst();
            default -> 0;
        };
    }
}
