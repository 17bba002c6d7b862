package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The carriers of virtual threads, when a dump shows all of them taken and none at work. No other virtual thread can run then.
 *
 * @param mounted the virtual threads on them, as far as the dump lists these
 */
public record TakenCarriers(long seenNanos, List<ThreadDump.Entry> carriers, List<ThreadDump.Entry> mounted) {
    /** Judged by the last dump of the scope. */
    public static Optional<TakenCarriers> of(Scope scope) {
        return ThreadDump.lastIn(scope)
                .flatMap(dump -> in(dump, scope.recording()))
                .filter(taken -> taken.everyone().anyMatch(scope.threads()::includes));
    }

    /** Older JDKs do not say what a mounted thread does. */
    public boolean areSeenWaiting() {
        return mounted.stream()
                        .filter(entry -> entry.state() != ThreadState.UNKNOWN)
                        .count()
                >= carriers.size();
    }

    public IntStream everyone() {
        return Stream.concat(carriers.stream(), mounted.stream()).mapToInt(ThreadDump.Entry::thread);
    }

    private static Optional<TakenCarriers> in(ThreadDump dump, Recording recording) {
        List<ThreadDump.Entry> carriers = dump.entries().stream()
                .filter(entry -> calls(entry, "runContinuation"))
                .toList();
        if (carriers.isEmpty()) {
            return Optional.empty();
        }
        String pool = Names.pool(recording.threadName(carriers.getFirst().thread()));
        long poolSize = dump.entries().stream()
                .filter(entry ->
                        Names.pool(recording.threadName(entry.thread())).equals(pool))
                .count();
        List<ThreadDump.Entry> mounted = dump.entries().stream()
                .filter(entry -> entry.extras().carrier() != 0 || calls(entry, "parkOnCarrierThread"))
                .toList();
        boolean anyRuns = mounted.stream().anyMatch(entry -> entry.state() == ThreadState.RUNNING);
        TakenCarriers taken = new TakenCarriers(dump.timeNanos(), carriers, mounted);
        // The scheduler starts carriers as it needs them, so one alone that is taken is no sign of trouble.
        boolean allTaken = carriers.size() >= poolSize && (carriers.size() > 1 || taken.areSeenWaiting());
        return allTaken && !anyRuns ? Optional.of(taken) : Optional.empty();
    }

    private static boolean calls(ThreadDump.Entry entry, String method) {
        return entry.stack().stream()
                .map(Frame::method)
                .anyMatch(called ->
                        called.name().equals(method) && called.className().equals("java.lang.VirtualThread"));
    }
}
