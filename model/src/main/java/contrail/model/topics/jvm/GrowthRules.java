package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.topics.readings.Growth;
import contrail.model.topics.readings.JvmSeries;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Threads and classes that only grow. They have cost nothing yet, so they rank behind every stall. */
public final class GrowthRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                    "thread-growth",
                    "Threads that only grow",
                    "The number of threads only grows.",
                    GrowthRules::threads,
                    Topic.THREAD_COUNTS),
            Rule.of(
                    "class-growth",
                    "Classes that only grow",
                    "The number of loaded classes only grows.",
                    GrowthRules::classes,
                    Topic.CLASS_COUNTS));

    @Threshold(rule = "thread-growth", meaning = "The least gain")
    private static final int LEAST_THREADS = 50;

    @Threshold(rule = "thread-growth", meaning = "The gain that warns whatever the threads are")
    private static final int LARGEST_POOL = 1000;

    @Threshold(rule = "thread-growth", meaning = "New pools that show a leak")
    private static final int LEAST_POOLS = 10;

    @Threshold(rule = "thread-growth", meaning = "New pools that come faster than this are one start-up")
    private static final long SPREAD_NANOS = 3_000_000_000L;

    private static final Pattern POOL_CLASS = Pattern.compile("Pool|Executor|Scheduler|RequestManager");

    @Threshold(rule = "class-growth", meaning = "The least gain")
    private static final int LEAST_CLASSES = 1000;

    @Threshold(rule = "class-growth", meaning = "New loaders of one name that show a leak")
    private static final int LEAST_LOADERS = 50;

    @Threshold(rule = "class-growth", meaning = "The most classes that each of those may have")
    private static final int CLASSES_OF_SMALL_LOADER = 10;

    @Threshold(rule = "class-growth", meaning = "How old the JVM must be otherwise")
    private static final long START_UP_NANOS = TimeUnit.MINUTES.toNanos(5);

    @Threshold(rule = "class-growth", meaning = "How long the growth must last then")
    private static final long LONG_GROWTH_NANOS = TimeUnit.MINUTES.toNanos(2);

    private GrowthRules() {}

    static void threads(Scope scope, Rule.Report report) {
        for (Growth growth : Growth.in(JvmSeries.of(scope.recording()).threads(), scope.range())) {
            if (growth.added() < LEAST_THREADS) {
                continue;
            }
            Scope evidence = Scope.of(scope.recording()).with(growth.window());
            Optional<ThreadFamily> family = ThreadFamily.in(evidence).stream()
                    .findFirst()
                    .filter(largest -> 2L * largest.alive() >= growth.added());
            if (growth.added() >= LARGEST_POOL
                    || family.filter(GrowthRules::isUnbounded).isPresent()) {
                tellThreads(evidence, growth, family, report);
                return;
            }
        }
        ThreadFamily.in(scope).stream()
                .findFirst()
                .filter(family -> pilesUp(family, scope.recordedRange()))
                .ifPresent(family -> tellFamily(scope, family, report));
    }

    /** Ever new pools are a leak whatever shape the count has, so this also serves a few dumps, and growth that has just stopped. */
    private static boolean pilesUp(ThreadFamily family, TimeRange recorded) {
        boolean stoppedEarly = family.starts().endNanos() < recorded.startNanos() + recorded.lengthNanos() / 3;
        boolean isEndless =
                family.pools() >= LEAST_THREADS / 2 || (isUnbounded(family) && family.alive() >= 4 * LEAST_THREADS);
        return !stoppedEarly
                && family.alive() >= LEAST_THREADS
                && isEndless
                && family.starts().lengthNanos() >= SPREAD_NANOS;
    }

    private static void tellFamily(Scope scope, ThreadFamily family, Rule.Report report) {
        String title = report.options().when(family.starts()) + ", " + Units.count(family.alive())
                + " new threads called " + family.name() + " piled up" + starter(scope, family) + ".";
        report.add(
                Finding.Severity.WARNING,
                title,
                "They did not end, which suggests a leak (inferred)." + advice(family),
                scope.with(family.starts()),
                Rule.Loss.of(0, family.stack()));
    }

    /** Whether the threads come with ever new pools, or from no pool at all. */
    private static boolean isUnbounded(ThreadFamily family) {
        boolean byHand = family.starter()
                .filter(method -> !POOL_CLASS.matcher(method.className()).find())
                .isPresent();
        return byHand || family.pools() >= LEAST_POOLS;
    }

    private static void tellThreads(Scope evidence, Growth growth, Optional<ThreadFamily> family, Rule.Report report) {
        String title = rise("Threads", growth);
        String detail = "That is " + Units.count(growth.addedPerMinute())
                + " more a minute, without levelling off, which suggests a leak (inferred).";
        if (family.isPresent()) {
            title += " " + Units.count(family.get().alive()) + " of the new ones are called "
                    + family.get().name() + starter(evidence, family.get()) + ".";
            detail += advice(family.get());
        }
        List<Frame> stack = family.map(ThreadFamily::stack).orElse(List.of());
        report.about(growth).add(Finding.Severity.WARNING, title, detail, evidence, Rule.Loss.of(0, stack));
    }

    private static String starter(Scope evidence, ThreadFamily family) {
        String site = JvmWording.site(evidence.recording(), family.stack())
                .map(method -> " in " + method.sourceName())
                .orElse("");
        String parent = family.parent() == null ? "" : " by " + family.parent();
        return site.isEmpty() && parent.isEmpty() ? "" : ", started" + parent + site;
    }

    private static String advice(ThreadFamily family) {
        String pools = family.pools() < LEAST_POOLS
                ? ""
                : " Their names suggest " + Units.count(family.pools(), "pool") + " that were never shut down.";
        return pools + (family.stack().isEmpty() ? " Where they are started is not recorded." : "");
    }

    static void classes(Scope scope, Rule.Report report) {
        JvmSeries series = JvmSeries.of(scope.recording());
        for (Growth growth : Growth.in(series.classes(), scope.range())) {
            if (growth.added() < LEAST_CLASSES || awaitsUnloading(series.unloadedClasses(), growth)) {
                continue;
            }
            Scope evidence = Scope.of(scope.recording()).with(growth.window());
            Optional<LoaderGroup> loader = mainLoader(evidence).or(() -> mainLoader(Scope.of(scope.recording())));
            if (isLongAfterStart(scope, growth)
                    || loader.filter(GrowthRules::multiplies).isPresent()) {
                tellClasses(evidence, growth, loader, report);
                return;
            }
        }
    }

    /** Dead classes stay until a collection unloads them. A JVM that has unloaded as many before is between two of those. */
    private static boolean awaitsUnloading(TimeSeries unloaded, Growth growth) {
        double before = unloaded.value(unloaded.firstAt(growth.window().startNanos()));
        double after = unloaded.value(unloaded.firstAt(growth.window().endNanos()));
        return after == before && before >= growth.added();
    }

    /** The loaders that gained half of all new classes or more. */
    private static Optional<LoaderGroup> mainLoader(Scope scope) {
        List<LoaderGroup> groups = LoaderGroup.in(scope);
        long added = groups.stream()
                .mapToLong(group -> Math.max(0, group.addedClasses()))
                .sum();
        return groups.stream()
                .findFirst()
                .filter(group -> group.addedClasses() > 0 && 2 * group.addedClasses() >= added);
    }

    private static boolean isLongAfterStart(Scope scope, Growth growth) {
        JvmStart start = JvmStart.of(scope.facts());
        long latestStart =
                start.isKnown() ? start.nanos() : scope.recording().span().startNanos();
        return growth.window().startNanos() - latestStart >= START_UP_NANOS
                && growth.window().lengthNanos() >= LONG_GROWTH_NANOS;
    }

    /** Before JDK 18, reflection makes a loader for each method that gets warm, which is part of starting up. */
    private static boolean multiplies(LoaderGroup group) {
        return group.addedLoaders() >= LEAST_LOADERS
                && group.addedClasses() <= CLASSES_OF_SMALL_LOADER * group.addedLoaders()
                && !group.name().endsWith("reflect.DelegatingClassLoader");
    }

    private static void tellClasses(Scope evidence, Growth growth, Optional<LoaderGroup> loader, Rule.Report report) {
        String owner = loader.map(group -> " Most of the new ones belong to " + loaders(group) + ".")
                .orElse("");
        String detail = "That is " + Units.count(growth.addedPerMinute())
                + " more a minute, without levelling off, which suggests a leak (inferred)."
                + " Classes stay until a collection finds their loader unused: if jcmd PID GC.run does not lower the count, something keeps the loaders.";
        if (!evidence.facts().coverage(Topic.CLASS_LOADERS).recorded()) {
            detail += " " + String.join(" ", JvmWording.notes(evidence.facts(), Topic.CLASS_LOADERS));
        }
        report.about(growth).add(Finding.Severity.WARNING, rise("Loaded classes", growth) + owner, detail, evidence);
    }

    private static String loaders(LoaderGroup group) {
        return group.addedLoaders() > 1
                ? Units.count(group.addedLoaders()) + " new loaders called " + group.name()
                : "the loader " + group.name();
    }

    private static String rise(String what, Growth growth) {
        return what + " only grew, from " + Units.count(growth.from()) + " to " + Units.count(growth.to()) + " in "
                + Units.duration(growth.window().lengthNanos()) + ".";
    }
}
