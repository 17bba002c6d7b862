package contrail.model.stalls;

import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.facts.Samples;
import contrail.model.waits.Spot;
import contrail.model.waits.WaitIndex;
import contrail.model.waits.WaitSource;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Whether virtual threads do a recording's work. One that unmounts to wait for a lock or a pool leaves no event. */
public record VirtualWork(int virtualThreads, long virtualSigns, long platformSigns) {
    private static final int FEWEST_THREADS = 5;

    public static boolean dominates(Recording recording) {
        VirtualWork work = recording.index(VirtualWork.class, VirtualWork::count);
        return work.virtualThreads >= FEWEST_THREADS && work.virtualSigns >= work.platformSigns;
    }

    /** Signs of work are samples and waits that are not idle. */
    private static VirtualWork count(Recording recording) {
        List<ThreadInfo> threads = recording.threads();
        // A dump that lists virtual threads shows their waits too.
        if (recording.origin().kind() == Origin.Kind.THREAD_DUMP
                || threads.stream().noneMatch(ThreadInfo::virtual)) {
            return new VirtualWork(0, 0, 0);
        }
        long[] signs = new long[threads.size()];
        for (Samples samples : recording.facts().samples(Samples.Kind.CPU)) {
            IntStream.range(0, samples.table().size())
                    .forEach(row -> signs[samples.table().thread(row)]++);
        }
        for (Spot spot : WaitIndex.of(recording).spots()) {
            if (!spot.isIdle() && spot.source().origin() == WaitSource.Origin.EVENTS) {
                IntStream.range(0, spot.size())
                        .forEach(i -> signs[spot.source().table().thread(spot.row(i))]++);
            }
        }
        int[] virtual = IntStream.range(0, signs.length)
                .filter(thread -> threads.get(thread).virtual())
                .toArray();
        long virtualSigns =
                Arrays.stream(virtual).mapToLong(thread -> signs[thread]).sum();
        return new VirtualWork(
                virtual.length, virtualSigns, Arrays.stream(signs).sum() - virtualSigns);
    }
}
