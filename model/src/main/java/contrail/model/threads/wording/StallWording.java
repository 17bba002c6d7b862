package contrail.model.threads.wording;

import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.ThreadInfo;
import contrail.model.data.Origin;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Throttled;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Action;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.DumpCrowd;
import contrail.model.threads.stalls.Incident;
import contrail.model.threads.stalls.OwnerlessLock;
import contrail.model.threads.stalls.RowLock;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.WholePool;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.waits.WakeTiming;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The verdict on a stall: when it happened, who waited, where, for what, and what the holders were doing. */
public final class StallWording {

    private static final int LONGEST_PATH = 5;
    private static final int LONGEST_NAME = 60;
    private static final int LINKS_AT_EACH_END = 3;
    private static final Pattern FROM_NUMBER = Pattern.compile("(?s)(?<![\\s#_.:'\\[(-])[\\s#_.:'\\[(-]*+\\*.*");
    private static final Pattern ADDRESS_OR_PORT = Pattern.compile("-(\\d+(\\.\\d+){3}|\\d{4,5})(?=-)");
    private static final double ONE_POOL_SHARE = 0.8;

    /** A cause with this share of the time or more is named without its share. */
    private static final double NEARLY_ALL = 0.75;

    /** Of these waits, the resource says more than the call in which the thread waited. */
    private static final Set<Resource.Type> NAMED_BY_RESOURCE = EnumSet.of(
            Resource.Type.RESPONSE, Resource.Type.CHILD_PROCESS, Resource.Type.NAME_LOOKUP, Resource.Type.CONNECT);

    private static final String STARVING =
            "Those are all the workers of their pool, so the tasks may be queued behind them and never run (inferred).";

    private final Stalls stalls;
    private final Recording recording;
    private final TextOptions options;

    public StallWording(Stalls stalls, TextOptions options) {
        this.stalls = stalls;
        this.recording = stalls.scope().recording();
        this.options = options;
    }

    /** A sentence on the waiters, and one on each link of the chain of holders. A long chain loses its middle. */
    public String verdict(Stall stall) {
        StringBuilder verdict = new StringBuilder(waiting(stall));
        List<Stall> chain = stalls.chain(stall);
        List<Stall> told = chain.stream()
                .filter(link -> !link.causes().isEmpty()
                        && (link.equals(stall) || link.mainCause().isPresent()))
                .toList();
        int skipped = told.size() - 2 * LINKS_AT_EACH_END;
        for (int i = 0; i < told.size(); i++) {
            boolean inMiddle = skipped > 1 && i >= LINKS_AT_EACH_END && i < LINKS_AT_EACH_END + skipped;
            if (!inMiddle) {
                verdict.append(' ').append(holding(told.get(i), i == 0));
            } else if (i == LINKS_AT_EACH_END) {
                verdict.append(" The chain goes on through ")
                        .append(Units.count(skipped))
                        .append(" more holders, to a wait for ")
                        .append(ResourceWording.of(told.get(i + skipped).resource()))
                        .append('.');
            }
        }
        Stall root = chain.getLast();
        if (chain.size() > 1
                && root.isFromDumps()
                && root.resource().type() == Resource.Type.FUTURE
                && root.mainCause().isEmpty()) {
            verdict.append(' ')
                    .append(
                            starvesItself(root)
                                    ? STARVING
                                    : "No thread is seen to run that task, so they may be blocking each other (inferred).");
        }
        if (root.isFromDumps()
                && root.mainCause().filter(StallWording::runsShutdownHooks).isPresent()) {
            verdict.append(
                    " It is waiting for the shutdown hooks to end, so a hook that needs the lock hangs the exit (inferred).");
        }
        boolean isRing = root.isFromDumps()
                && root.mainCause()
                        .map(Cause::waitsAt)
                        .filter(stall.id()::equals)
                        .isPresent();
        if (isRing && chain.stream().allMatch(link -> Deadlock.hasTimeout(link.stack()))) {
            verdict.append(
                    " That may be a ring whose waits all have a timeout. A second dump would show whether it lasts.");
        }
        RowLock.behind(root, recording)
                .ifPresent(holder -> verdict.append(" Queries returned just as work ended in "
                        + path(holder.stream().limit(3).toList())
                        + ", so a transaction there may have held a row lock (inferred)."));
        return verdict.toString();
    }

    /** As in "From 09:16:11 to 09:16:21, 24 http-exec threads waited 326 s for a connection, in HikariPool.getConnection." */
    public String waiting(Stall stall) {
        Incident incident = stall.incident();
        String who = threads(incident.threads());
        if (stall.kind() == StallKind.PAUSE && incident.window().lengthNanos() <= WaitSource.INSTANT_NANOS) {
            return "At " + options.time(incident.window().startNanos()) + ", the VM was paused for "
                    + ResourceWording.of(stall.resource()) + ".";
        } else if (stall.kind() == StallKind.PAUSE) {
            return options.when(incident.window()) + ", the VM paused " + Units.count(stall.waits(), "time") + " for "
                    + ResourceWording.of(stall.resource()) + ", at most for "
                    + Units.duration(incident.whole().longestNanos())
                    + ".";
        } else if (!stall.hasLength() || incident.window().lengthNanos() <= WaitSource.INSTANT_NANOS) {
            String verb = incident.threadCount() == 1 ? " was " : " were ";
            return "At " + options.time(incident.window().startNanos()) + ", " + who + verb
                    + PlainNames.withPeer(doing(stall.resource()), stall.stack()) + place(stall) + ".";
        }
        String time = (isSample(stall) ? "at least " : "")
                + Units.duration(incident.nanos())
                + (incident.threadCount() > 1 ? " in all" : "")
                + (stall.isFromDumps() || isFromSamples(stall.example()) ? " (inferred)" : "");
        String what = switch (stall.resource().type()) {
            case SLEEP -> " slept " + time + " in the middle of work";
            case PINNED_CARRIER -> " kept a carrier pinned for " + time;
            default ->
                " waited " + time + " for " + PlainNames.withPeer(ResourceWording.of(stall.resource()), stall.stack());
        };
        return options.when(incident.window()) + ", " + who + what + place(stall) + ".";
    }

    /** As in "reading from db:5432" or "waiting for a connection"; null if it is not recorded. */
    public static @Nullable String doing(Cause cause) {
        Action action = cause.doing();
        if (action instanceof Action.Running) {
            return "computing";
        }
        StallId stall = cause.waitsAt();
        if (stall != null
                && (stall.resource().kind().hasHolder()
                        || NAMED_BY_RESOURCE.contains(stall.resource().type()))) {
            return "waiting for " + ResourceWording.of(stall.resource());
        }
        return action == null ? null : ActionWording.of(action);
    }

    /** The thread if there is one, else the code, else the threads that took turns. */
    public String holder(Cause cause) {
        if (!cause.isKnown()) {
            return "not known";
        } else if (cause.thread() != 0) {
            return threadName(cause.thread());
        }
        return cause.holder() == null
                ? threads(cause.threads()) + " in turn"
                : cause.holder().sourceName();
    }

    /** How long the waits were, and the code that the waiters were in. A sentence each. */
    public List<String> background(Stall stall) {
        Incident incident = stall.incident();
        List<String> sentences = new ArrayList<>();
        if (DumpCrowd.of(stall, recording).orElse(null) instanceof DumpCrowd crowd) {
            String stuck = crowd.stuck() == 0 ? "None" : Units.count(crowd.stuck());
            sentences.add("It shows in " + crowd.dumpsWithWaiters() + " of " + Units.count(crowd.dumps(), "dump")
                    + " in that time, with up to " + Units.count(crowd.most(), "thread") + " at once. " + stuck
                    + " stood still from one dump to the next.");
        } else if (stall.isFromDumps()) {
            sentences.add("Only thread dumps show these waits, so they may not have ended.");
        } else {
            String before = incident.whole().typicalBeforeNanos() == 0
                    ? ""
                    : ", against " + Units.duration(incident.whole().typicalBeforeNanos()) + " at other times";
            sentences.add("A wait typically took "
                    + Units.duration(incident.whole().typicalNanos()) + before + "; the longest took "
                    + Units.duration(incident.whole().longestNanos()) + ".");
        }
        if (isFromSamples(stall.example())) {
            sentences.add("These waits have no event. They are inferred from samples.");
        }
        if (isSample(stall)) {
            sentences.add("The JVM throttled these events and kept a sample, so the total is a lower bound.");
        }
        WholePool.of(stall, recording)
                .ifPresent(pool -> sentences.add("No thread of the pool " + options.shown(pool.name()) + " was free."));
        String example = threadName(stall.example().thread());
        if (!example.startsWith(poolName(example))) {
            sentences.add("The threads are named like " + example + ".");
        }
        if (stall.kind() == StallKind.LOCK
                && stall.isFromDumps()
                && stall.mainCause().filter(Cause::isInferred).isPresent()
                && recording.facts().dumps().stream().noneMatch(ThreadDump::listsLockOwners)) {
            sentences.add(StallSummary.OWNERS_ADVICE);
        }
        if (stall.blocksEventLoop()) {
            sentences.add("This blocked an event loop, so all its other connections waited too.");
        }
        List<Method> own = stall.callers();
        if (own.size() > 1) {
            sentences.add("Waiters' code: " + path(own.subList(0, Math.min(LONGEST_PATH, own.size()))) + ".");
        }
        return sentences;
    }

    /** The holder's code, and why it is believed. */
    public String support(Cause cause) {
        String code = cause.path().size() > 1 ? "Holder's code: " + path(cause.path()) + ". " : "";
        return code + evidence(cause) + (isFromSamples(cause.example()) ? " Its wait is inferred from samples." : "");
    }

    public String alsoHeld(Cause cause) {
        return "For " + Units.percent(cause.share()) + " of the time it was " + holder(cause) + activity(cause)
                + (cause.isInferred() ? " (inferred)." : ".");
    }

    private boolean isSample(Stall stall) {
        return Throttled.isSample(recording.facts(), stall.example().table());
    }

    private static boolean isFromSamples(@Nullable EventRef wait) {
        return wait != null && wait.table().type().equals(Waits.SAMPLED);
    }

    private static String activity(Cause cause) {
        if (cause.doing() instanceof Action.InCall(Method call) && cause.site() instanceof Method site) {
            return ", in " + call.sourceName()
                    + (call.sourceName().equals(site.sourceName()) ? "" : " under " + site.sourceName());
        }
        String doing = doing(cause);
        return doing == null
                ? ", whose work is not recorded"
                : ", " + PlainNames.withPeer(doing, cause.stack()) + where(cause);
    }

    /** Why the holder is believed, in a sentence. */
    public static String evidence(Cause cause) {
        List<String> reasons = new ArrayList<>();
        for (Cause.Basis basis : new TreeSet<>(cause.bases())) {
            reasons.add(
                    switch (basis) {
                        case RECORDED -> "the JVM names the holder";
                        case HAND_OVERS -> "the holder follows from the order in which threads got the monitor";
                        case NOTIFIER -> "the JVM names the thread that woke the waiters";
                        case TIMING -> timing(cause);
                        case STACK -> "the holder's stack is past the call in which the others wait";
                        case NO_OTHER -> "the dump shows no other thread at work that they could be waiting for";
                        case SAMPLES -> "samples find it running whenever threads waited, and seldom otherwise";
                    });
        }
        if (reasons.isEmpty()) {
            return "Neither timing nor stacks point at a holder clearly enough.";
        }
        return (cause.isInferred() ? "Inferred: " : "Recorded: ") + String.join(", and ", reasons) + ".";
    }

    /** As in "24 http-exec threads". */
    public String threads(ThreadFilter threads) {
        int[] ids = threads.chosen().toArray();
        if (ids.length == 1) {
            return threadName(ids[0]);
        }
        Map<String, Integer> pools = new TreeMap<>();
        for (int id : ids) {
            boolean virtual = recording.threads().get(id).virtual();
            pools.merge(virtual ? "virtual" : poolName(options.shown(recording.threadName(id))), 1, Integer::sum);
        }
        Map.Entry<String, Integer> largest =
                pools.entrySet().stream().max(Map.Entry.comparingByValue()).orElse(Map.entry("", 0));
        if (largest.getKey().isEmpty() || largest.getValue() < ONE_POOL_SHARE * ids.length) {
            return Units.count(ids.length, "thread");
        }
        return Units.count(ids.length)
                + (pools.size() == 1
                        ? " " + largest.getKey() + " threads"
                        : " threads (mostly " + largest.getKey().replace(" worker", " workers") + ")");
    }

    /** What comes before the thread's number, without an address or port; empty if that says nothing. */
    private static String poolName(String threadName) {
        String start = FROM_NUMBER.matcher(Names.pool(threadName)).replaceFirst("");
        String name = ADDRESS_OR_PORT.matcher(start).replaceAll("");
        return name.equals("Thread") || name.length() > LONGEST_NAME ? "" : PlainNames.pool(name);
    }

    private String threadName(int thread) {
        ThreadInfo info = recording.threads().get(thread);
        boolean hasNamesake = info.javaId() != 0
                && recording.origin().kind() == Origin.Kind.THREAD_DUMP
                && recording.threads().stream()
                        .anyMatch(other -> other.name().equals(info.name()) && other.javaId() != info.javaId());
        return Names.cut(options.shown(info.name())) + (hasNamesake ? " #" + info.javaId() : "");
    }

    public static String path(List<Method> innermostFirst) {
        return innermostFirst.stream().map(Method::sourceName).distinct().collect(Collectors.joining(" < "));
    }

    /** For a transfer, the library's innermost method says less than the code that asked. */
    public static @Nullable Method site(Stall stall) {
        WaitPlace place = stall.place();
        return stall.kind() == StallKind.IO && place.caller() != null ? place.caller() : place.site();
    }

    private static String place(Stall stall) {
        Method site = site(stall);
        if (site == null) {
            return "";
        }
        // A wait outside the JVM has no holder, so the code that asked for it is the culprit.
        boolean namesCaller = !stall.callers().contains(site) || !stall.kind().hasHolder();
        List<Method> others = stall.callers().stream()
                .filter(method -> namesCaller && !method.sourceName().equals(site.sourceName()))
                .toList();
        // Where the next caller is the same client, the code that uses it is named too.
        boolean isSameClient = stall.kind() == StallKind.IO
                && !others.isEmpty()
                && others.getFirst().className().equals(site.className());
        return ", in " + site.sourceName()
                + others.stream()
                        .map(method -> " under " + method.sourceName())
                        .distinct()
                        .limit(isSameClient ? 2 : 1)
                        .collect(Collectors.joining());
    }

    private static String doing(Resource resource) {
        return resource.type() == Resource.Type.SLEEP
                ? "sleeping in the middle of work"
                : "waiting for " + ResourceWording.of(resource);
    }

    private String holding(Stall stall, boolean isFirst) {
        Cause cause = stall.mainCause().orElse(null);
        if (cause == null && starvesItself(stall)) {
            return STARVING;
        } else if (cause == null) {
            boolean spread = stall.causes().stream()
                            .filter(Cause::isKnown)
                            .mapToDouble(Cause::share)
                            .sum()
                    >= 0.5;
            if (spread) {
                return "No one holder or method accounts for a fifth of that.";
            }
            return OwnerlessLock.of(stall, recording).map(this::ownerless).orElse("Who held them up is not known.");
        }
        String lead = ResourceWording.heldBy(stall.resource());
        List<String> remarks = new ArrayList<>();
        if (cause.share() < NEARLY_ALL) {
            remarks.add(Units.percent(cause.share()) + " of the time");
        }
        if (cause.isInferred() || isFromSamples(cause.example())) {
            remarks.add("inferred");
        }
        return (isFirst ? lead : lead.replaceFirst("^It ", "That ").replaceFirst("^They ", "Those ")) + " "
                + holder(cause)
                + activity(cause)
                + (remarks.isEmpty() ? "" : " (" + String.join(", ", remarks) + ")") + ".";
    }

    private static boolean runsShutdownHooks(Cause cause) {
        return cause.stack().stream()
                .anyMatch(frame -> frame.method().className().equals("java.lang.ApplicationShutdownHooks"));
    }

    private boolean starvesItself(Stall stall) {
        return WholePool.of(stall, recording)
                .filter(pool -> pool.starvesItself(stall))
                .isPresent();
    }

    private String ownerless(OwnerlessLock lock) {
        return switch (lock.reason()) {
            case BEHIND_WRITER ->
                "They queue behind " + threadName(lock.writer())
                        + ", which waits for the write lock. No dump lists the readers that hold it up; if it is one itself, it waits for ever.";
            case READERS -> "No thread has the write lock, so readers hold it up (inferred). No dump lists readers.";
            case OWNER_GONE ->
                "No listed thread holds it, so its owner may have ended without unlocking it (inferred).";
            case OWNERS_NOT_LISTED -> "Who held them up is not known. " + StallSummary.OWNERS_ADVICE;
            case MAYBE_VIRTUAL ->
                "Who held them up is not known. It may be a virtual thread, which this dump leaves out.";
        };
    }

    /** The methods that the holder's name does not give already. */
    private static String where(Cause cause) {
        Method site = cause.site();
        Method holder = cause.holder();
        if (site == null
                || holder == null
                || (cause.thread() == 0 && site.sourceName().equals(holder.sourceName()))) {
            return "";
        }
        boolean holderIsNamed = cause.thread() == 0 || site.sourceName().equals(holder.sourceName());
        return " in " + site.sourceName() + (holderIsNamed ? "" : " under " + holder.sourceName());
    }

    private static String timing(Cause cause) {
        WakeTiming timing = cause.timing();
        String work = cause.doing() instanceof Action.Running ? "computing" : "wait";
        if (timing == null || timing.trials() == 1) {
            return "the waiters woke just as its " + work + " ended";
        }
        return "a waiter got its turn just as the holder's own " + work + " ended, in " + Units.count(timing.hits())
                + " of " + Units.count(timing.trials()) + " cases";
    }

    /** The innermost of the methods, under its first caller in another class, which says more than a client's own methods. */
    public static String underCaller(List<Method> path) {
        List<Method> named = path.stream()
                .filter(method -> !method.sourceName().equals(path.getFirst().sourceName()))
                .toList();
        Optional<Method> caller = named.stream()
                .filter(method -> !method.className().equals(path.getFirst().className()))
                .findFirst()
                .or(() -> named.stream().findFirst());
        return path.stream().limit(1).map(Method::sourceName).collect(Collectors.joining())
                + caller.map(method -> " under " + method.sourceName()).orElse("");
    }
}
