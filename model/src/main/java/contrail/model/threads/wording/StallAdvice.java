package contrail.model.threads.wording;

import contrail.model.Recording;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Action;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Holding;
import contrail.model.threads.stalls.Incident;
import contrail.model.threads.stalls.RowLock;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.Resource;
import java.util.List;
import java.util.Optional;

/** What to change about a stall. It follows from the last link of its chain, and from the figures of its holders. */
public final class StallAdvice {
    private StallAdvice() {}

    /** Empty if the cause is not known. */
    public static String of(Stall stall, Stalls stalls) {
        Recording recording = stalls.scope().recording();
        Stall held = stalls.chain(stall).reversed().stream()
                .filter(link -> link.mainCause().isPresent())
                .findFirst()
                .orElse(null);
        if (held != null) {
            return ofHolder(held, held.mainCause().orElseThrow(), Holding.of(held, recording));
        }
        Optional<List<Method>> transaction = RowLock.behind(stall, recording);
        if (transaction.isPresent()) {
            return "Commit the transaction in " + transaction.get().getLast().sourceName()
                    + " sooner, or do its slow work before it takes the row.";
        }
        String place = StallWording.site(stall) instanceof Method site ? " in " + site.sourceName() : "";
        Incident.Whole lengths = stall.incident().whole();
        return switch (stall.resource().type()) {
            case SOCKET_READ, RESPONSE, CONNECT, NAME_LOOKUP, CHILD_PROCESS ->
                stall.isFromDumps() || stall.incident().longestNanos() == 0
                        ? "Give the call" + place + " a timeout, and find out why its peer does not answer."
                        : "The time went outside this JVM, " + Units.duration(lengths.typicalNanos())
                                + " a call. Look at the peer of the call" + place + ", for that time.";
            case SOCKET_WRITE ->
                "The peer reads more slowly than the code" + place + " writes. Look at the peer and at the network.";
            case FILE_READ, FILE_WRITE ->
                "The disk or the pipe took " + Units.duration(lengths.typicalNanos())
                        + " a call. Look at the storage, or take the call" + place + " off these threads.";
            case SLEEP, RETRY ->
                "Find out what the code" + place + " waits for in its sleep, and limit how long it tries.";
            case DIRECT_MEMORY -> "Reuse or release the direct buffers, or raise -XX:MaxDirectMemorySize.";
            default -> "";
        };
    }

    private static String ofHolder(Stall stall, Cause cause, Optional<Holding> holding) {
        String code = cause.holder() instanceof Method holder ? holder.sourceName() : "its holder";
        String slowPart = cause.doing() instanceof Action.Running ? "the computing" : "the wait";
        return switch (stall.resource().type()) {
            case CONNECTION, POOLED_OBJECT, PERMIT -> {
                String noun = stall.resource().type() == Resource.Type.CONNECTION
                        ? "connection"
                        : ResourceWording.label(stall.resource());
                String figures = holding.map(held -> Units.count(held.size(), noun) + ", each held "
                                + Units.duration(held.typicalNanos()) + " by " + code + ", "
                                + (held.size() == 1 ? "serves " : "serve ") + rate(held) + " (inferred). ")
                        .orElse("");
                yield figures + "Make " + code
                        + " faster or give it a pool of its own. A larger pool helps only if what lies behind it can take more.";
            }
            case MONITOR, LOCK, READ_LOCK, WRITE_LOCK, MAP_ENTRY, CACHE_LOAD ->
                holding.map(held -> "A hold by " + code + " takes " + Units.duration(held.typicalNanos())
                                        + ", so the lock allows " + rate(held) + ". ")
                                .orElse("")
                        + (cause.doing() == null ? "" : "Move " + slowPart + " in " + code + " out of the lock.");
            case QUEUE_SPACE ->
                holding.map(held -> "At " + Units.duration(held.typicalNanos()) + " each, the consumer can take "
                                        + rate(held) + ". ")
                                .orElse("")
                        + "Make " + code + " faster or add consumers; a longer queue only delays this.";
            case FUTURE, LATCH ->
                stall.isFromDumps()
                        ? ""
                        : holding.map(held -> Units.count(held.size(), "worker") + " at "
                                                + Units.duration(held.typicalNanos()) + " a task can do " + rate(held)
                                                + ". ")
                                        .orElse("")
                                + "Make " + code + " faster, or give it more threads.";
            case CLASS_INIT ->
                "Take the slow work out of the static initialiser, or load the class before the first request.";
            default -> "";
        };
    }

    private static String rate(Holding held) {
        return held.perSecond() >= 1.5
                ? "about " + Math.round(held.perSecond()) + " requests a second"
                : "one request in " + Units.duration(held.typicalNanos() / held.size());
    }
}
