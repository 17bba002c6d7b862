package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmDetails.Detail;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.JvmEvents.Kind;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.model.rules.Status;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules about the JVM's limits and growth, each beside a healthy twin. Recordings last a minute unless they say otherwise. */
class JvmRulesTest {
    private static final long SECOND = 1000 * Constructed.MILLI;
    private static final long MIB = 1 << 20;
    private static final String POOL = "java.util.concurrent.ThreadPoolExecutor.addWorker";

    private final Constructed made = new Constructed();
    private final Map<Kind, TableBuilder> tables = new EnumMap<>(Kind.class);
    private final List<ThreadInfo> threads =
            new ArrayList<>(List.of(ThreadInfo.NONE, ThreadInfo.named("http-1"), ThreadInfo.named("http-2")));
    private int seconds = 60;

    private TableBuilder row(Kind kind, long nanos) {
        return row(kind, nanos, 0);
    }

    private TableBuilder row(Kind kind, long nanos, int stack) {
        return tables.computeIfAbsent(kind, _ -> new TableBuilder(kind.type(), made.symbols()))
                .add(nanos, 0, 0, stack);
    }

    private int stack(String... methods) {
        return made.symbols()
                .internStack(Arrays.stream(methods)
                        .map(name -> new Method(
                                name.substring(0, name.lastIndexOf('.')),
                                name.substring(name.lastIndexOf('.') + 1),
                                ""))
                        .map(method -> new Frame(method, 0))
                        .toList());
    }

    private List<Finding> findings() {
        tables.forEach((kind, table) -> made.facts().add(new JvmEvents(kind, table.build())));
        Recording plain = made.build(2, seconds * SECOND);
        Recording named = new Recording(plain.origin(), plain.span(), threads, List.of(), plain.facts(), List.of());
        return Findings.of(Scope.of(named), TextOptions.masked(ZoneOffset.UTC));
    }

    private void assertOnly(String rule, Finding.Severity severity, String... titleParts) {
        assertThat(findings()).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo(rule);
            assertThat(finding.severity()).isEqualTo(severity);
            assertThat(finding.title()).contains(titleParts);
        });
    }

    /** Starts threads so that, besides the first twenty, as many are alive as the function says for each second. */
    private void startThreads(String name, String starter, IntUnaryOperator aliveAt) {
        int stack = stack(
                "java.lang.Thread.start",
                starter,
                "inn.Mail.send",
                "java.util.concurrent.ThreadPoolExecutor.runWorker");
        int started = 0;
        for (int second = 0; second <= seconds; second++) {
            while (started < aliveAt.applyAsInt(second)) {
                started++;
                threads.add(ThreadInfo.named(name.replace("#", String.valueOf(started))));
                row(Kind.THREAD_STARTS, second * SECOND, stack)
                        .set(JvmEvents.STARTED_THREAD, threads.size() - 1)
                        .set(JvmEvents.PARENT_THREAD, 1);
            }
            row(Kind.THREAD_COUNTS, second * SECOND).set(JvmEvents.LIVE_THREADS, 20 + started);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "pool-#-thread-1, " + POOL + ", 2, 120 of the new ones are called pool-*-thread-*",
        "Timer-#, java.util.Timer.<init>, 2, called Timer-*",
        "Thread-#, inn.Mail.send, 2, from 20 to 140",
        "mail-0, " + POOL + ", 2, called mail-*",
        "mail-#, " + POOL + ", 20, 'to 1,220'"
    })
    void threadsThatOnlyGrowAreNamedWithWhoStartsThem(String name, String starter, int perSecond, String expected) {
        startThreads(name, starter, second -> perSecond * second);

        assertOnly("thread-growth", Finding.Severity.WARNING, expected, "started by http-* in Mail.send");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exec-#", "worker"})
    void aPoolThatFillsIsNoLeak(String name) {
        startThreads(name, POOL, second -> 3 * second);

        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"10, 0", "30, 1", "50, 1"})
    void poolsThatStopComingAreALeakUnlessTheyCameEarly(int lastSecond, int leaks) {
        startThreads("pool-#-thread-1", POOL, second -> 5 * Math.min(second, lastSecond));
        assertThat(findings()).hasSize(leaks).allMatch(finding -> finding.status() == Status.OVER);
    }

    @Test
    void aLeakThatBeginsLateIsFoundAndRanksBehindAStall() {
        startThreads("pool-#-thread-1", POOL, second -> 4 * Math.max(0, second - 30));
        made.waited(Waits.Kind.MONITOR_ENTER, 1, 0, 600 * Constructed.MILLI, "Ledger", 2);

        assertThat(findings()).extracting(Finding::rule).containsExactly("lock-contention", "thread-growth");
    }

    /** Loads 40 classes a second, of which each new loader takes so many. */
    private void loadClasses(String loader, int classesPerLoader, IntUnaryOperator unloadedAt) {
        for (int second = 0; second <= seconds; second++) {
            row(Kind.CLASS_COUNTS, second * SECOND)
                    .set(JvmEvents.LOADED_CLASSES, 9000 + 40L * second)
                    .set(JvmEvents.UNLOADED_CLASSES, unloadedAt.applyAsInt(second));
        }
        for (long nanos : List.of(0L, seconds * SECOND)) {
            row(Kind.LOADERS, nanos).set(JvmEvents.LOADER_ID, 0).set(JvmEvents.CLASSES, 9000);
        }
        for (int id = 1; id <= 40 * seconds / classesPerLoader; id++) {
            row(Kind.LOADERS, seconds * SECOND + id)
                    .set(JvmEvents.LOADER, loader.replace("#", String.valueOf(id)))
                    .set(JvmEvents.LOADER_ID, id)
                    .set(JvmEvents.CLASSES, classesPerLoader);
        }
    }

    @Test
    void classesThatOnlyGrowAreNamedWithTheirLoaders() {
        loadClasses("script-#", 2, _ -> 0);

        assertOnly(
                "class-growth", Finding.Severity.WARNING, "from 9,000 to 11,400", "1,200 new loaders called script-*");
    }

    @ParameterizedTest
    @CsvSource({"app, 2400", "module-#, 40", "jdk.internal.reflect.DelegatingClassLoader, 1"})
    void classesThatLoadAtTheStartAreNoLeak(String loader, int classesPerLoader) {
        loadClasses(loader, classesPerLoader, _ -> 0);

        assertThat(findings()).isEmpty();
    }

    @Test
    void oneLoaderThatGrowsLongAfterTheStartIsALeak() {
        seconds = 180;
        made.facts().add(new JvmStart(-3600 * SECOND, true));
        loadClasses("app", 7200, _ -> 0);

        assertOnly("class-growth", Finding.Severity.WARNING, "the loader app");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void classesThatGetUnloadedAreNoLeak(boolean duringTheRecording) {
        loadClasses("script-#", 1, second -> duringTheRecording ? second / 15 * 600 : 5000);

        assertThat(findings()).isEmpty();
    }

    /** The totals are high from long ago. After that, so many of each 100 periods are throttled, for 60 ms each. */
    private void throttle(int percent) {
        made.facts().add(new JvmDetails(Map.of(Detail.CONTAINER_CORES, 0.5, Detail.CONTAINER_PERIOD, SECOND / 10)));
        for (int second = 0; second <= seconds; second += 30) {
            long throttled = 9000 + second * 10L * percent / 100;
            row(Kind.THROTTLING, second * SECOND)
                    .set(JvmEvents.PERIODS, 10_000 + second * 10L)
                    .set(JvmEvents.THROTTLED_PERIODS, throttled)
                    .set(JvmEvents.THROTTLED_NANOS, throttled * 60 * Constructed.MILLI);
        }
    }

    @Test
    void aThrottledContainerRanksByTheTimeItLost() {
        throttle(50);
        made.waited(Waits.Kind.MONITOR_ENTER, 1, 0, SECOND, "Ledger", 2)
                .waited(Waits.Kind.FILE_WRITE, 2, 2 * SECOND, 40 * SECOND, "log", 0);

        List<Finding> findings = findings();

        assertThat(findings)
                .extracting(Finding::rule)
                .containsExactly("slow-io", "container-throttled", "lock-contention");
        assertThat(findings.get(1).title()).contains("0.50 cores", "50% of the periods");
        assertThat(findings.get(1).costNanos()).isEqualTo(18 * SECOND);
    }

    @ParameterizedTest
    @CsvSource({"MONITOR_ENTER, container-throttled", "FILE_WRITE, slow-io"})
    void throttlingLeadsOnlyAStallThatItCanHaveCaused(Waits.Kind kind, String firstRule) {
        throttle(50);
        made.waited(kind, 1, SECOND, 3 * SECOND, "Ledger", 0);

        assertThat(findings()).hasSize(2).first().extracting(Finding::rule).isEqualTo(firstRule);
    }

    @Test
    void aLittleThrottlingRaisesNothing() {
        throttle(10);

        assertThat(findings()).isEmpty();
    }

    @Test
    void throttlingAtTheStartIsNoWarning() {
        throttle(80);
        made.facts().add(new JvmStart(-SECOND, true));

        assertOnly("container-throttled", Finding.Severity.INFO, "80%");
    }

    private void codeHeap(String name, long freeBytes, long timesFull) {
        row(Kind.CODE_HEAPS, 0)
                .set(JvmEvents.CODE_HEAP, name)
                .set(JvmEvents.CODE_START, 0)
                .set(JvmEvents.CODE_END, 100 * MIB)
                .set(JvmEvents.CODE_FREE, freeBytes)
                .set(JvmEvents.TIMES_FULL, timesFull);
    }

    @Test
    void aCodeCacheThatFillsWarns() {
        row(Kind.CODE_CACHE_FULL, 5 * SECOND);

        assertOnly("code-cache-full", Finding.Severity.WARNING, "At 00:00:05.000, the code cache was full.");
    }

    @ParameterizedTest
    @CsvSource({"1, WARNING", "60, INFO"})
    void aCodeCacheThatFilledEarlierWarnsIfItStillIsFull(long freeMib, Finding.Severity severity) {
        codeHeap("CodeCache", freeMib * MIB, 3);

        assertOnly("code-cache-full", severity, "3 times");
    }

    @Test
    void oneFullPartOfTheCodeCacheRaisesNothing() {
        codeHeap("profiled", 0, 0);
        codeHeap("non-profiled", 50 * MIB, 0);

        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"'G1Full, Metadata GC Clear Soft References', metaspace-full", "'G1Full, System.gc()', long-pause"})
    void aFullMetaspaceComesFirstOnlyIfItCausedThePauses(String collection, String firstRule) {
        row(Kind.METASPACE_FAILURES, 2 * SECOND, stack("java.lang.ClassLoader.defineClass", "inn.Scripts.compile"));
        EventTable pauses = made.table(JvmEvents.REASON)
                .add(SECOND, SECOND, 0, 0)
                .set(JvmEvents.REASON, collection)
                .build();
        made.facts().add(new Pauses(Pauses.Kind.GC, pauses, pauses.column(JvmEvents.REASON)));

        List<Finding> findings = findings();

        assertThat(findings.getFirst().rule()).isEqualTo(firstRule);
        assertThat(findings)
                .extracting(Finding::title)
                .anyMatch(title -> title.contains("1 OutOfMemoryError, first in Scripts.compile"));
    }

    @ParameterizedTest
    @CsvSource({"98, 1", "80, 0"})
    void aMetaspaceNearItsLimitIsOnlyMentioned(long committedMib, int count) {
        made.facts().add(new JvmDetails(Map.of(Detail.MAX_METASPACE, 100 * MIB)));
        row(Kind.METASPACE_SIZES, SECOND).set(JvmEvents.METASPACE_COMMITTED, committedMib * MIB);

        assertThat(findings()).hasSize(count).allMatch(finding -> finding.severity() == Finding.Severity.INFO);
    }
}
