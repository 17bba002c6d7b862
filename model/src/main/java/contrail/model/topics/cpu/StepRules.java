package contrail.model.topics.cpu;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.threads.stalls.Action;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.BlockingCall;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.PlainNames;
import contrail.model.threads.wording.StallWording;
import contrail.model.topics.waiting.StallRules;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Time that goes into a method without any recorded wait: it computes, or makes a great many short calls. */
public final class StepRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                            "busy-thread",
                            "CPU load per thread",
                            "A method's samples step up in requests or in a regular expression, or one thread never leaves a method. Other unbroken computing is a note.",
                            StepRules::computing,
                            Topic.THREAD_LOAD,
                            Topic.CPU_SAMPLES)
                    .explaining(StepRules::explains),
            Rule.of(
                    "many-round-trips",
                    "Short calls",
                    "The time in very short socket calls steps up, as with a query for each row. Level throughout, it is a note.",
                    StepRules::roundTrips,
                    Topic.IO_TRANSFERS));

    /** Level work is worth a note if it keeps each of its threads this busy. */
    private static final double UNBROKEN = 0.5;

    private static final int FEWEST_BETWEEN_CALLS = 3;
    private static final double SPINNING_CORES = 0.8;
    private static final int MANY_CALLS = 100;
    private static final long SHORT_CALL_NANOS = 10_000_000;

    record Figures(Method site, int threads, double level, boolean stepsUp) {}

    private StepRules() {}

    /** Samples tell where there are any, and otherwise dumps. */
    static List<SampledWork> computed(Scope scope) {
        return scope.cached(
                StepRules.class,
                _ -> scope.facts().samples(Samples.Kind.CPU).isEmpty()
                        ? DumpedSpins.in(scope)
                        : StepSearch.in(scope, WorkSamples.computing(scope)));
    }

    private static void computing(Scope scope, Rule.Report report) {
        for (SampledWork work : computed(scope)) {
            boolean isUnbroken =
                    work.level() >= UNBROKEN * work.threads().chosen().count();
            boolean spins = work.isTight()
                    && !isFinishedJob(scope, work)
                    && !work.isServing()
                    && (work.stepsUp() || work.threads().chosen().count() == 1);
            boolean warns = spins
                    || (work.stepsUp() && work.isServing())
                    || (work.inPattern() && (work.stepsUp() || work.isServing()));
            if ((warns || isUnbroken) && !holdsOthersUp(scope, work)) {
                String verb = spins ? " spun in " : " computed in ";
                String pattern = work.inPattern() ? ", inside a regular expression that may be backtracking" : "";
                tell(
                        scope,
                        report.advising(warns ? advice(work, spins) : ""),
                        work,
                        warns,
                        verb,
                        pattern,
                        meaning(work, spins));
            }
        }
        CpuRules.busyThreads(scope, report);
    }

    /** A main thread that computed from the start, until the JVM ended by itself, had that to do. */
    private static boolean isFinishedJob(Scope scope, SampledWork work) {
        boolean wasStopped = scope.facts().all(JvmFailure.class).stream()
                .anyMatch(failure -> failure.detail().contains("signal"));
        return !work.stepsUp()
                && !wasStopped
                && scope.recording().hasEvents("jdk.Shutdown")
                && work.threads()
                        .chosen()
                        .allMatch(thread -> scope.recording().threadName(thread).equals("main"));
    }

    private static String advice(SampledWork work, boolean spins) {
        String site = work.path().getFirst().sourceName();
        if (work.inPattern()) {
            return "Limit the length of the input to the pattern in " + site + ", or make its repeats possessive.";
        }
        return spins
                ? "Make the loop in " + site + " wait for what it needs."
                : "Find the input that " + site + " is slow on.";
    }

    private static String meaning(SampledWork work, boolean spins) {
        if (spins) {
            return "Its stack hardly ever leaves that method, which suggests a loop that does not wait (inferred).";
        }
        return work.stepsUp() && work.isServing()
                ? "Requests or tasks compute there far longer than usual. An input that the code handles badly can do that."
                : "Nothing shows that this harms other work. A batch job looks the same.";
    }

    private static void roundTrips(Scope scope, Rule.Report report) {
        List<WorkSamples.Slice> calls = WorkSamples.roundTrips(scope);
        for (SampledWork work : StepSearch.in(scope, calls)) {
            String peer = PlainNames.peer(work.stack()).orElse("a peer");
            String meaning =
                    "Samples find these threads in socket calls that were each very short. A query for each row (N+1) looks like that, and so do retries without a pause.";
            if (work.threads().chosen().count() == 1
                    && work.stepsUp()
                    && StepSearch.addedCores(scope, work.window()) >= SPINNING_CORES) {
                tell(
                        scope,
                        report,
                        work,
                        true,
                        " spun in ",
                        ", on socket calls that return at once",
                        "The JVM's load rose by a core as it began. A read at the end of a stream returns at once (inferred).");
            } else if ((showsTurnover(scope, work, calls) || hasShortEvents(scope, work))
                    && !isSlowPeer(scope, work)
                    && !holdsOthersUp(scope, work)) {
                tell(
                        scope,
                        report.advising(
                                work.stepsUp()
                                        ? "Fetch in one call what "
                                                + work.path().getFirst().sourceName()
                                                + " fetches one by one; if those are retries, pause between them."
                                        : ""),
                        work,
                        work.stepsUp(),
                        " made a great many short round trips to " + peer + " (inferred), in ",
                        "",
                        meaning);
            }
        }
    }

    /** A long read may lack its event too. Between short calls, though, the threads are also caught writing or computing. */
    private static boolean showsTurnover(Scope scope, SampledWork work, List<WorkSamples.Slice> calls) {
        Stream<WorkSamples.Slice> writes =
                calls.stream().filter(slice -> BlockingCall.in(slice.place().stack()) == BlockingCall.SOCKET_WRITE);
        return Stream.concat(writes, WorkSamples.computing(scope).stream())
                        .filter(slice -> work.window().contains(slice.time())
                                && work.threads().includes(slice.thread()))
                        .filter(slice ->
                                slice.place().code().contains(work.path().getFirst()))
                        .count()
                >= FEWEST_BETWEEN_CALLS;
    }

    /** Calls of about a millisecond are on the edge of being recorded, and the JVM keeps a sample of them. */
    private static boolean hasShortEvents(Scope scope, SampledWork work) {
        return Stalls.of(scope).all().stream()
                .anyMatch(stall -> stall.kind() == StallKind.IO
                        && stall.callers().contains(work.path().getFirst())
                        && stall.waits() >= MANY_CALLS
                        && stall.incident().typicalNanos() <= SHORT_CALL_NANOS);
    }

    /** The JVM may keep only a sample of the long reads, and the others then look like short ones. */
    private static boolean isSlowPeer(Scope scope, SampledWork work) {
        return warningsDuring(scope, work)
                .anyMatch(stall -> stall.kind() == StallKind.IO
                        && stall.callers().contains(work.path().getFirst()));
    }

    /** Where a warning names this code as a holder, that is the whole story. */
    private static boolean holdsOthersUp(Scope scope, SampledWork work) {
        return warningsDuring(scope, work)
                .flatMap(stall -> Stalls.of(scope).chain(stall).stream())
                .flatMap(stall -> stall.mainCause().stream())
                .anyMatch(cause ->
                        cause.doing() instanceof Action.Running && !Collections.disjoint(cause.path(), work.path()));
    }

    private static Stream<Stall> warningsDuring(Scope scope, SampledWork work) {
        TimeRange window = work.window();
        return StallRules.warnings(scope).stream()
                .filter(stall -> stall.incident().window().touches(window));
    }

    private static void tell(
            Scope scope,
            Rule.Report report,
            SampledWork work,
            boolean warns,
            String verb,
            String remark,
            String meaning) {
        TextOptions options = report.options();
        List<String> names =
                work.path().stream().map(Method::sourceName).distinct().toList();
        boolean makesCalls =
                BlockingCall.in(work.stack()) instanceof BlockingCall call && call != BlockingCall.SOCKET_POLL;
        String place = StallWording.underCaller(
                makesCalls ? work.path() : work.path().stream().limit(2).toList());
        String length = work.window().lengthNanos() == 0
                ? ""
                : " for " + Units.duration(work.window().lengthNanos());
        String title =
                options.when(work.window()) + ", " + new StallWording(Stalls.of(scope), options).threads(work.threads())
                        + verb + place + length + remark + ".";
        String detail = "The recording shows " + Units.percent(work.level()) + " of one thread's time there. " + meaning
                + (names.size() > 2
                        ? " Their code: "
                                + StallWording.path(
                                        work.path().stream().limit(5).toList()) + "."
                        : "");
        report.about(new Figures(
                        work.path().getFirst(), (int) work.threads().chosen().count(), work.level(), work.stepsUp()))
                .add(
                        warns ? Finding.Severity.WARNING : Finding.Severity.INFO,
                        title,
                        detail,
                        new Scope(scope.recording(), work.window(), work.threads()),
                        Rule.Loss.of(work.nanos(), work.stack()));
    }

    private static boolean explains(Finding cause, Finding effect) {
        boolean fillsCpu = cause.severity() != Finding.Severity.INFO
                && effect.facts() instanceof CpuRules.Saturation
                && cause.overlaps(effect);
        return fillsCpu
                || (cause.facts() instanceof Figures figures
                        && figures.stepsUp
                        && StallRules.mayWaitFor(effect, cause));
    }
}
