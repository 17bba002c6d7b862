package contrail.model.topics.waiting;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.wording.StallWording;
import contrail.model.topics.exceptions.ExceptionWording;
import contrail.model.topics.exceptions.ThrowSite;
import contrail.model.topics.exceptions.Thrown;
import contrail.model.topics.exceptions.ThrownExceptions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An exception that came first, and took a thread, a lock or a pooled object with it. */
public final class FailureRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                            "connection-leak",
                            "Exceptions",
                            "Threads stall on a pool that nobody is seen to hold, and your code threw until then.",
                            FailureRules::leak,
                            Topic.EXCEPTIONS)
                    .explaining(FailureRules::starves),
            Rule.of(
                            "left-undone",
                            "Exceptions",
                            "Threads wait to the end for something that nobody works on, just after your code threw or a lone thread ended.",
                            FailureRules::leftUndone,
                            Topic.EXCEPTIONS)
                    .explaining(FailureRules::starves),
            Rule.of(
                            "thread-died",
                            "Exceptions",
                            "A long-lived thread ends as it throws. It is a note if a thread of its name begins later.",
                            FailureRules::deaths,
                            Topic.EXCEPTIONS)
                    .explaining(FailureRules::starves));

    private static final long SECOND = 1_000_000_000;

    @Threshold(rule = "thread-died", meaning = "A thread must end this soon after its exception")
    private static final long DYING_NANOS = 200_000_000;

    @Threshold(rule = "thread-died", meaning = "A thread that began in the recording must have lived this long")
    private static final long LONG_LIFE_NANOS = 3 * SECOND;

    private static final double HELD_SHARE = 0.3;
    private static final int MOST_DEATHS = 2;

    /** These are how a thread is told to stop. */
    private static final Pattern STOP_SIGNALS =
            Pattern.compile("Interrupt|Closed|Cancel|Shutdown|EOF|SocketException|ThreadDeath");

    record Failure(@Nullable String exception, @Nullable Method site, int events) {}

    private FailureRules() {}

    /** Nobody is seen with the pool's connections, and exceptions came until it was empty. Later ones are the effect. */
    private static void leak(Scope scope, Rule.Report report) {
        for (Stall stall : unheld(scope, StallKind.POOL)) {
            Optional<Thrown> thrown = thrownBefore(scope, stall)
                    .filter(one -> one.events() > 1 || sharesCode(scope, one, stall))
                    .findFirst();
            if (thrown.isPresent()) {
                tell(
                        scope,
                        stall,
                        thrown.get(),
                        " They probably leaked after "
                                + Units.count(thrown.get().events()),
                        "No thread is seen to hold them, and those exceptions came just until the pool was empty. ",
                        report.advising(
                                "Close the connection on every path out of that code, as try-with-resources does."));
            } else if (isAbandoned(scope, stall)) {
                tell(
                        scope,
                        stall,
                        null,
                        " No thread is using one, so they probably leaked (inferred).",
                        "The code that lost them is not recorded; look first at these callers: "
                                + StallWording.path(
                                        stall.callers().stream().limit(3).toList())
                                + ". It may also be that each waiter holds one and asks for a second.",
                        report);
            }
        }
    }

    /** Threads wait to the end for a lock, a result or room in a queue, and code that deals with it threw before. */
    private static void leftUndone(Scope scope, Rule.Report report) {
        for (Stall stall : unheld(scope, StallKind.LOCK, StallKind.FUTURE, StallKind.OTHER)) {
            long onset = stall.incident().window().startNanos();
            boolean lasts = stall.isFromDumps()
                    || stall.incident().window().endNanos()
                            >= scope.recordedRange().endNanos() - 2 * SECOND;
            String guess = switch (stall.resource().type()) {
                case LOCK, READ_LOCK, WRITE_LOCK -> " It was probably never released after";
                case QUEUE_SPACE -> " Its consumer probably stopped after";
                default -> " That was probably never completed after";
            };
            thrownBefore(scope, stall)
                    .filter(thrown -> lasts
                            && (sharesCode(scope, thrown, stall)
                                    || thrown.window().startNanos() > onset - SECOND))
                    .findFirst()
                    .ifPresentOrElse(
                            thrown -> tell(
                                    scope,
                                    stall,
                                    thrown,
                                    guess,
                                    "No thread is seen to work on it, and that exception came before the first wait.",
                                    report.advising(
                                            "Release the lock, or complete the result, in a finally block there.")),
                            () -> endedBefore(scope, stall)
                                    .filter(_ -> lasts)
                                    .ifPresent(thread -> tell(
                                            scope,
                                            stall,
                                            null,
                                            guess + " the thread "
                                                    + scope.recording().maskedThreadName(thread) + " ended (inferred).",
                                            "It ended just before the first wait. No exception is recorded, as with a StackOverflowError.",
                                            report.advising("Look in the log for why that thread ended."))));
        }
    }

    /** The one long-lived thread that ended as the stall began. Those of a pool also end when they are not needed. */
    private static Optional<Integer> endedBefore(Scope scope, Stall stall) {
        Recording recording = scope.recording();
        long onset = stall.incident().window().startNanos();
        List<Integer> ended = Scope.of(recording)
                .threadIds()
                .filter(thread -> {
                    long end = recording.threads().get(thread).endNanos();
                    return end != Column.ABSENT
                            && end > onset - SECOND
                            && end < onset + DYING_NANOS
                            && diesAt(recording, thread, end);
                })
                .limit(2)
                .boxed()
                .toList();
        Set<Integer> threw = ThrownExceptions.of(scope).bySite().stream()
                .map(thrown -> thrown.example().thread())
                .collect(Collectors.toSet());
        return ended.stream()
                .filter(thread -> ended.size() == 1
                        && !threw.contains(thread)
                        && Scope.of(recording)
                                        .threadIds()
                                        .mapToObj(recording::poolName)
                                        .filter(recording.poolName(thread)::equals)
                                        .count()
                                == 1)
                .findFirst();
    }

    private static List<Stall> unheld(Scope scope, StallKind... kinds) {
        return StallRules.warnings(scope).stream()
                .filter(stall -> List.of(kinds).contains(stall.kind())
                        && stall.mainCause()
                                .filter(cause -> cause.share() >= HELD_SHARE)
                                .isEmpty())
                .toList();
    }

    /** The exceptions of the user's code that stopped as the stall began, the latest first. One that ended its thread is told as that. */
    private static Stream<Thrown> thrownBefore(Scope scope, Stall stall) {
        long onset = stall.incident().window().startNanos();
        return ThrownExceptions.of(scope).bySite().stream()
                .filter(thrown -> hasTimes(scope)
                        && isOwn(thrown)
                        && thrown.window().startNanos() < onset + DYING_NANOS
                        && thrown.window().endNanos() < onset + SECOND)
                .filter(thrown -> thrown.stack().stream()
                        .noneMatch(frame -> CodeOwners.withoutOverload(frame.method())
                                .equals(stall.place().site())))
                .filter(thrown -> !diesAt(
                        scope.recording(),
                        thrown.example().thread(),
                        thrown.example().start()))
                .sorted(Comparator.comparingLong(thrown -> -thrown.window().endNanos()));
    }

    private static boolean sharesCode(Scope scope, Thrown thrown, Stall stall) {
        return stall.place().caller() instanceof Method waiter
                && CodeOwners.of(scope.recording()).own(thrown.stack()).stream()
                        .anyMatch(method -> Names.outermostClass(method.className())
                                .equals(Names.outermostClass(waiter.className())));
    }

    /** Whether the waits for a connection have lasted, and the last dump shows no thread in a query or at work of its own in the waiters' pools. */
    private static boolean isAbandoned(Scope scope, Stall stall) {
        Recording recording = scope.recording();
        Set<String> pools =
                stall.threads().chosen().mapToObj(recording::poolName).collect(Collectors.toSet());
        return stall.resource().type() == Resource.Type.CONNECTION
                && stall.isFromDumps()
                && stall.incident().longestNanos() >= LONG_LIFE_NANOS
                && ThreadDump.lastIn(scope).stream()
                        .flatMap(dump -> dump.entries().stream())
                        .filter(entry -> !stall.threads().includes(entry.thread())
                                && !WaitIndex.of(recording).isIdle(entry))
                        .noneMatch(entry -> CodeOwners.of(recording).has(KnownFrames.QUERY, entry.stack())
                                || (entry.owner() == 0
                                        && entry.lockClass() == null
                                        && pools.contains(recording.poolName(entry.thread()))
                                        && CodeOwners.of(recording).has(KnownFrames.REQUEST, entry.stack())));
    }

    private static void tell(
            Scope scope, Stall stall, @Nullable Thrown thrown, String guess, String detail, Rule.Report report) {
        Stalls stalls = Stalls.of(scope);
        String title = new StallWording(stalls, report.options()).waiting(stall)
                + guess
                + (thrown == null ? "" : " " + site(scope, thrown.site(), thrown.stack()) + " (inferred).");
        report.about(
                        thrown == null
                                ? new Failure(null, null, 0)
                                : new Failure(
                                        thrown.site().type(), thrown.site().caller(), thrown.events()))
                .add(
                        Finding.Severity.WARNING,
                        title,
                        detail,
                        stalls.evidence(stall),
                        new Rule.Loss(0, stall.stack(), thrown == null ? List.of() : thrown.stack(), stall.id()));
    }

    private static void deaths(Scope scope, Rule.Report report) {
        Map<Integer, EventRef> lastThrown = new TreeMap<>();
        Map<Integer, String> types = new HashMap<>();
        for (Exceptions exceptions : scope.facts().all(Exceptions.class)) {
            EventTable table = exceptions.table();
            exceptions.forEach(scope, row -> {
                String type = table.symbols().text(exceptions.type().getInt(row), "an exception");
                if (diesAt(scope.recording(), table.thread(row), table.start(row)) && !ThrowSite.isLookupMiss(type)) {
                    lastThrown.putIfAbsent(table.thread(row), new EventRef(table, row));
                    types.putIfAbsent(table.thread(row), type);
                }
            });
        }
        Set<ThrowSite> told = new HashSet<>();
        lastThrown.forEach((thread, event) -> {
            ThrowSite site = ThrowSite.of(types.get(thread), event.stack(), CodeOwners.of(scope.recording()));
            if (site.caller() != null
                    && !STOP_SIGNALS.matcher(String.valueOf(site.type())).find()
                    && told.size() < MOST_DEATHS
                    && told.add(site)) {
                tellDeath(scope, event, site, report);
            }
        });
    }

    /** Threads also end at shutdown, and when their one task is done. */
    private static boolean diesAt(Recording recording, int thread, long nanos) {
        ThreadInfo info = recording.threads().get(thread);
        return info.endNanos() != Column.ABSENT
                && Math.abs(info.endNanos() - nanos) <= DYING_NANOS
                && info.endNanos() < recording.watched().endNanos() - SECOND
                && (info.startNanos() == Column.ABSENT
                        ? !info.virtual()
                        : nanos - info.startNanos() >= LONG_LIFE_NANOS);
    }

    private static void tellDeath(Scope scope, EventRef event, ThrowSite site, Rule.Report report) {
        Recording recording = scope.recording();
        boolean isReplaced = IntStream.range(1, recording.threads().size())
                .anyMatch(thread -> recording.threads().get(thread).startNanos() >= event.start()
                        && recording.poolName(thread).equals(recording.poolName(event.thread())));
        String title = "At " + report.options().time(event.start()) + ", the thread "
                + recording.maskedThreadName(event.thread()) + " died of " + site(scope, site, event.stack())
                + " (inferred).";
        String detail = "It ended as it threw. "
                + (isReplaced
                        ? "A thread of its name began later."
                        : "No thread of its name began later, so its work may be left undone.");
        long until = isReplaced ? event.start() : scope.recordedRange().endNanos();
        report.about(new Failure(site.type(), site.caller(), 1))
                .advising(isReplaced ? "" : "Catch the exception inside the thread's loop, or start the thread again.")
                .add(
                        isReplaced ? Finding.Severity.INFO : Finding.Severity.WARNING,
                        title,
                        detail,
                        scope.with(TimeRange.between(event.start(), until)),
                        Rule.Loss.of(0, event.stack()));
    }

    private static String site(Scope scope, ThrowSite site, List<Frame> stack) {
        String words = ExceptionWording.site(site);
        return words
                + CodeOwners.of(scope.recording()).own(ThrowSite.fromSite(site.type(), stack)).stream()
                        .map(Method::sourceName)
                        .filter(name -> !words.contains(name))
                        .findFirst()
                        .map(name -> " under " + name)
                        .orElse("");
    }

    private static boolean isOwn(Thrown thrown) {
        return thrown.site().caller() != null
                && !ThrowSite.isLookupMiss(thrown.site().type());
    }

    private static boolean hasTimes(Scope scope) {
        return scope.facts().all(Exceptions.class).stream().allMatch(Exceptions::hasTimes);
    }

    /** What began to wait afterwards, for something that no thread is seen to hold, waits for what was lost. */
    private static boolean starves(Finding loss, Finding effect) {
        return loss.severity() != Finding.Severity.INFO
                && effect.stall() instanceof StallId stall
                && (stall.equals(loss.stall())
                        || (loss.stall() == null
                                && stall.resource().kind().hasHolder()
                                && effect.holderStack().isEmpty()))
                && effect.evidence().range().startNanos()
                        >= loss.evidence().range().startNanos() - SECOND;
    }
}
