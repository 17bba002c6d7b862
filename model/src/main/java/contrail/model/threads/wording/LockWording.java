package contrail.model.threads.wording;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.Durations;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Waits;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.waits.PlaceReader;
import contrail.model.threads.waits.WaitPlace;
import java.util.List;

/** Sentences on holders and deadlocks, each without its full stop. */
public final class LockWording {
    private LockWording() {}

    /** As in "auditor held Ledger for 900 ms while sleeping, and blocked 4 threads for 3.60 s in all". */
    public static String sentence(RootCause cause, Recording recording) {
        List<Monitor> held = cause.monitors();
        String monitors = held.getFirst().label()
                + (held.size() > 1 ? " and " + Units.count(held.size() - 1, "other monitor") : "");
        String victims = Units.count(cause.victims().cardinality(), "thread");
        String blocked = Units.duration(cause.blockedNanos());
        if (cause.thread() == 0) {
            String why = cause.cutNanos() * 2 > cause.blockedNanos()
                    ? "the chain of holders is too long to follow"
                    : "the holder is not recorded";
            return victims + " waited " + blocked + " in all for " + monitors + "; " + why;
        }
        Durations holds = cause.holdTimes();
        String turns = holds.count() > 1 ? " in " + Units.count(holds.count(), "turn") : "";
        String doing = cause.mainActivity()
                .map(main -> " while " + ActionWording.of(main.action()))
                .orElse("");
        return recording.maskedThreadName(cause.thread()) + " held " + monitors + " for "
                + Units.duration(holds.totalNanos()) + turns + doing + ", and blocked " + victims + " for " + blocked
                + " in all";
    }

    public static String sentence(Deadlock deadlock, Recording recording) {
        List<String> names = deadlock.members().stream()
                .map(member -> Names.cut(recording.maskedThreadName(member.thread())))
                .toList();
        String ring = names.size() == 1
                ? names.getFirst() + " waits for itself"
                : String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.getLast()
                        + " wait for each other";
        List<ThreadDump.Entry> behind = deadlock.behind();
        return "Deadlock: " + ring
                + switch (behind.size()) {
                    case 0 -> "";
                    case 1 ->
                        ", and "
                                + Names.cut(recording.maskedThreadName(
                                        behind.getFirst().thread())) + " is stuck behind them";
                    default -> ", and " + behind.size() + " threads are stuck behind them";
                };
    }

    /**
     * The lock that a dumped thread waits for. The class of a java.util.concurrent lock says nothing, so such a lock is
     * named after the class that uses it.
     */
    public static String lock(ThreadDump.Entry entry, Recording recording) {
        String lockClass = requireNonNullElse(entry.lockClass(), "a lock");
        if (!lockClass.startsWith("java.util.concurrent.locks.")) {
            return Names.shortest(lockClass);
        }
        WaitPlace place = new PlaceReader(recording).read(Waits.Kind.PARK, lockClass, entry.stack());
        return ResourceWording.of(place.resource());
    }
}
