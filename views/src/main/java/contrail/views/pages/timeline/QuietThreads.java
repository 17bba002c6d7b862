package contrail.views.pages.timeline;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.NestedBars;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Stalls;
import java.util.BitSet;
import java.util.regex.Pattern;

/** Finds the JVM's own threads of which a recording shows nothing but idle or unknown time. */
final class QuietThreads {
    /** How HotSpot, OpenJ9 and their class libraries name the threads that they start for themselves. */
    private static final Pattern OWN_NAME = Pattern.compile(String.join(
            "|",
            "(GC|G1|C[12]|VM|JFR|JIT|JVMCI|CMS|Shenandoah|Concurrent Mark|Gang worker|Parallel GC)[ #-].*",
            "[XZ](Worker|Driver|Director|Stat|Uncommitter|Unmapper).*",
            "RuntimeWorker#\\d+",
            "(Reference Handler|Finalizer|Signal Dispatcher|Signal Reporter|Common-Cleaner|Attach Listener|DestroyJavaVM)( .*)?",
            "(Service|Notification|Monitor Deflation|Sweeper|IProfiler|AsyncLog) ?[Tt]hread",
            "Attach API .*|IProfiler|StringDedup.*|Surrogate Locker Thread.*|Low Memory Detector|CompilerThread\\d+",
            "VirtualThread-unblocker|MemoryMXBean .*|ArchiveWorkerThread"));

    private final BitSet quiet = new BitSet();

    private QuietThreads(Recording recording) {
        for (int thread = 1; thread < recording.threads().size(); thread++) {
            Cancellation.check();
            boolean isOwn = !recording.threads().get(thread).virtual()
                    && OWN_NAME.matcher(recording.threadName(thread)).matches();
            quiet.set(thread, isOwn && showsNothing(recording, thread));
        }
        if (!quiet.isEmpty()) {
            // A thread that held others up matters, even if nothing was recorded of its own.
            Scope whole = Scope.of(recording);
            Blocking.of(whole).rootCauses().forEach(cause -> quiet.clear(cause.thread()));
            Stalls.of(whole).all().forEach(stall -> stall.causes().forEach(cause -> quiet.clear(cause.thread())));
        }
    }

    static QuietThreads of(Recording recording) {
        return recording.index(QuietThreads.class, QuietThreads::new);
    }

    boolean includes(int thread) {
        return quiet.get(thread);
    }

    private static boolean showsNothing(Recording recording, int thread) {
        Lane lane = Lanes.of(recording).lane(thread);
        NestedBars bars = NestedBars.of(recording);
        return lane.nanos(ThreadState.RUNNING, TimeRange.ALWAYS) == 0
                && lane.stalledNanos(TimeRange.ALWAYS) == 0
                && !bars.hasBars(thread)
                && bars.marks(thread).size() == 0;
    }
}
