package contrail.model.threads;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.facts.Facts;
import contrail.model.facts.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The lane of every thread. Evidence is layered, strongest first, and each layer fills only what those before leave
 * open: recorded waits, samples, CPU load, thread dumps.
 */
public final class Lanes {
    /** A wait inside another one shows if it comes earlier here. */
    private static final List<ThreadState> PRECEDENCE =
            List.of(ThreadState.BLOCKED, ThreadState.IO, ThreadState.SLEEPING, ThreadState.WAITING, ThreadState.PARKED);

    private final Lane[] lanes;

    private Lanes(Recording recording) {
        List<Evidence> evidence = strongestFirst(recording.facts());
        DumpedStates dumped = new DumpedStates(recording);
        Cancellation cancellation = Cancellation.ofThisThread();
        lanes = new Lane[recording.threads().size()];
        Arrays.parallelSetAll(
                lanes, thread -> new LaneBuilder(recording, evidence, thread, cancellation).build(dumped));
    }

    /** Linear in the waits and samples the first time, and free after that. */
    public static Lanes of(Recording recording) {
        return recording.index(Lanes.class, Lanes::new);
    }

    public Lane lane(int thread) {
        return lanes[thread];
    }

    private static List<Evidence> strongestFirst(Facts facts) {
        List<Evidence> evidence = new ArrayList<>();
        facts.waits().stream()
                .sorted(Comparator.comparingInt(
                        waits -> PRECEDENCE.indexOf(waits.kind().state())))
                .forEach(waits -> evidence.add(new Evidence.Wait(waits)));
        facts.samples(Samples.Kind.CPU).forEach(samples -> evidence.add(new Evidence.Sampled(samples)));
        facts.samples(Samples.Kind.WALL).forEach(samples -> evidence.add(new Evidence.Sampled(samples)));
        evidence.add(new Evidence.Load(facts.threadLoad()));
        evidence.add(new Evidence.Dumped(facts.dumps()));
        return evidence;
    }
}
