package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.text.Names;
import contrail.model.threads.waits.Resource;
import java.util.List;
import java.util.Optional;

/**
 * A pool of threads that a dump shows all in one stall, so that it has none left for other work.
 *
 * @param runsTasks whether the threads are an executor's
 */
public record WholePool(String name, int size, boolean runsTasks) {
    /** Judged by the last dump of the stall's window. */
    public static Optional<WholePool> of(Stall stall, Recording recording) {
        long end = stall.incident().window().endNanos();
        List<ThreadDump> dumps = recording.facts().dumps().stream()
                .filter(dump -> dump.complete() && dump.timeNanos() <= end)
                .toList();
        if (!stall.isFromDumps() || dumps.isEmpty()) {
            return Optional.empty();
        }
        String name = Names.pool(recording.threadName(stall.example().thread()));
        List<ThreadDump.Entry> members = dumps.getLast().entries().stream()
                .filter(entry ->
                        Names.pool(recording.threadName(entry.thread())).equals(name))
                .toList();
        boolean allStalled = members.stream()
                .allMatch(entry -> entry.state() != ThreadState.RUNNING
                        && stall.incident().threads().includes(entry.thread()));
        // Threads that nobody named have nothing in common.
        if (members.size() < 2 || !allStalled || name.equals("Thread-*")) {
            return Optional.empty();
        }
        boolean runsTasks =
                stall.stack().stream().anyMatch(frame -> frame.method().name().equals("runWorker"));
        return Optional.of(new WholePool(name, members.size(), runsTasks));
    }

    /** Whether its workers all wait for tasks that no thread is seen to run, and that may be queued in this very pool. */
    public boolean starvesItself(Stall stall) {
        return runsTasks
                && stall.resource().type() == Resource.Type.FUTURE
                && stall.mainCause().isEmpty();
    }
}
