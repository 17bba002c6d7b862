package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.data.Origin;
import contrail.model.data.facts.Samples;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import java.util.Arrays;
import java.util.BitSet;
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
        boolean namesNone = threads.stream().noneMatch(ThreadInfo::virtual);
        boolean hasCarriers = recording.origin().isOpenJ9()
                && threads.stream().anyMatch(thread -> thread.name().startsWith(UnlistedVirtualThreads.SERVICE_THREAD));
        // A dump that lists virtual threads shows their waits too.
        if (recording.origin().kind() == Origin.Kind.THREAD_DUMP || (namesNone && !hasCarriers)) {
            return new VirtualWork(0, 0, 0);
        }
        // OpenJ9 shows a virtual thread only if a sample finds it. But each time a carrier goes idle, it has run one.
        BitSet carriers = new BitSet();
        IntStream.range(0, hasCarriers ? threads.size() : 0)
                .filter(thread -> threads.get(thread).isCarrier())
                .forEach(carriers::set);
        long[] signs = new long[threads.size()];
        for (Samples samples : recording.facts().samples(Samples.Kind.CPU)) {
            IntStream.range(0, samples.table().size())
                    .forEach(row -> signs[samples.table().thread(row)]++);
        }
        for (WaitSite spot : WaitIndex.of(recording).spots()) {
            for (int i = 0; i < spot.size() && spot.source().origin() == WaitSource.Origin.EVENTS; i++) {
                int thread = spot.source().table().thread(spot.row(i));
                signs[thread] += !spot.isIdle() || carriers.get(thread) ? 1 : 0;
            }
        }
        int[] virtual = IntStream.range(0, signs.length)
                .filter(thread -> threads.get(thread).virtual() || carriers.get(thread))
                .toArray();
        long virtualSigns =
                Arrays.stream(virtual).mapToLong(thread -> signs[thread]).sum();
        int count = hasCarriers ? Math.clamp(virtualSigns, 0, FEWEST_THREADS) : virtual.length;
        return new VirtualWork(count, virtualSigns, Arrays.stream(signs).sum() - virtualSigns);
    }
}
