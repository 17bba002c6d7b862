package contrail.model.threads.spans;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.threads.waits.NativeWork;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The lane of every thread. Evidence is layered, strongest first, and each layer fills only what those before leave
 * open: recorded waits, waits in dumps, samples, mounts, CPU load.
 */
public final class Lanes {

    private final Lane[] lanes;

    private final WaitIndex index;

    private Lanes(Recording recording) {
        index = WaitIndex.of(recording);
        lanes = new Lane[recording.threads().size()];
        Arrays.parallelSetAll(lanes, new LaneBuilder(recording, strongestFirst(recording))::build);
    }

    /** Linear in the waits and samples the first time, and free after that. */
    public static Lanes of(Recording recording) {
        return recording.index(Lanes.class, Lanes::new);
    }

    public Lane lane(int thread) {
        return lanes[thread];
    }

    /** Why a span of the thread's lane has its state. */
    public StateCause cause(int thread, int span) {
        Lane lane = lanes[thread];
        int row = lane.spans().row(span);
        return switch (lane.evidence(span)) {
            case Evidence.Wait(Waits waits) -> {
                WaitSite spot = index.spotOf(waits.table(), row);
                yield StateCause.Waited.at(spot, spot.source().subject(row));
            }
            case Evidence.Mounted _ -> new StateCause.Carrying();

            case Evidence.Sampled _, Evidence.Load _ ->
                new StateCause.Sampled(lane.state(span), lane.shown(span) == ThreadState.IDLE);
        };
    }

    private static List<Evidence> strongestFirst(Recording recording) {
        Facts facts = recording.facts();
        List<Evidence> evidence = new ArrayList<>();
        WaitIndex.sourcesOf(recording).stream()
                .filter(source -> source.origin() != WaitSource.Origin.PINNING)
                .forEach(source -> evidence.add(new Evidence.Wait(source.waits())));
        NativeWork.withCpuSamples(recording).forEach(samples -> evidence.add(new Evidence.Sampled(samples)));
        facts.samples(Samples.Kind.WALL).forEach(samples -> evidence.add(new Evidence.Sampled(samples)));
        facts.activities(Activities.Kind.MOUNT).forEach(mounts -> evidence.add(new Evidence.Mounted(mounts)));
        evidence.add(new Evidence.Load(facts.threadLoad()));

        return evidence;
    }
}
