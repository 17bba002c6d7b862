package contrail.bench;

import contrail.fixtures.Recorded;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.pages.timeline.Arrangement;
import contrail.views.pages.timeline.LaneRows;
import contrail.views.pages.timeline.TimelineChart;
import contrail.views.time.TimeAxis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import javafx.application.Platform;
import jdk.jfr.Configuration;

/**
 * The timeline's frames for a recording of 100,000 virtual threads, beside those for 1,000. It runs
 * as a program in JVMs of its own, with the arguments "record FILE THREADS" or "frames FILE".
 */
final class VirtualThreadFrames {
    private static final int MANY = 100_000;
    private static final int FEW = 1_000;
    private static final int WAVES = 100;
    private static final int LONGEST_SLEEP_MILLIS = 60;

    private VirtualThreadFrames() {}

    static void rows(int rounds, Path folder) throws Exception {
        double[][] frames = Benchmark.inTurn(rounds, measure(folder, MANY), measure(folder, FEW));
        Benchmark.row(
                "Timeline frame, 100,000 virtual threads in a folded group, against 1,000",
                frames[0][0],
                frames[1][0],
                "ms");
        Benchmark.row("Likewise, unfolded and scrolled anywhere", frames[0][1], frames[1][1], "ms");
    }

    private static Benchmark.Measure measure(Path folder, int threads) throws Exception {
        String file = folder.resolve("virtual-" + threads + ".jfr").toString();
        if (!Files.exists(Path.of(file))) {
            Benchmark.seconds(
                    Recorded.java(List.of(), VirtualThreadFrames.class, "record", file, Integer.toString(threads)));
        }
        return () -> Benchmark.figures(Recorded.java(Benchmark.AS_LAUNCHED, VirtualThreadFrames.class, "frames", file));
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("record")) {
            record(Path.of(arguments[1]), Integer.parseInt(arguments[2]));
        } else {
            frames(Recorded.load(Path.of(arguments[1])));
        }
        System.exit(0);
    }

    /** Requests arrive in waves, each on a thread of its own. One in a hundred lasts for many waves. */
    private static void record(Path file, int threads) throws Exception {
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording(Configuration.getConfiguration("profile"))) {
            List.of("ThreadSleep", "ThreadPark", "JavaMonitorEnter", "VirtualThreadStart", "VirtualThreadEnd")
                    .forEach(name -> recording.enable("jdk." + name).withThreshold(Duration.ZERO));
            recording.start();
            Random random = new Random(1);
            try (ExecutorService requests = Executors.newThreadPerTaskExecutor(
                    Thread.ofVirtual().name("request-", 0).factory())) {
                for (int request = 0; request < threads; request++) {
                    int millis = (1 + random.nextInt(LONGEST_SLEEP_MILLIS)) * (request % 100 == 0 ? 30 : 1);
                    requests.execute(() -> serve(millis));
                    if (request % (threads / WAVES) == 0) {
                        Thread.sleep(LONGEST_SLEEP_MILLIS);
                    }
                }
            }
            recording.stop();
            recording.dump(file);
        }
    }

    private static void serve(int millis) {
        try {
            Thread.sleep(millis);
            Thread.sleep(1 + millis / 2);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Prints the milliseconds with the group folded, then unfolded and scrolled anywhere. */
    private static void frames(Recording recording) throws Exception {
        Platform.startup(() -> {});
        Scope scope = Scope.of(recording);
        Set<LaneKey> groups = scope.threadIds()
                .filter(thread -> recording.threads().get(thread).virtual())
                .mapToObj(thread -> new LaneKey.Pool(recording.poolName(thread)))
                .collect(Collectors.toSet());

        System.out.println(worstFrame(scope, Set.of()) + " " + worstFrame(scope, groups));
    }

    /** Half of the frames are at the top, where the group's own row is. */
    private static double worstFrame(Scope scope, Set<LaneKey> unfolded) throws Exception {
        Arrangement arrangement = new Arrangement("", Arrangement.Order.STALLED, unfolded, Set.of(), Set.of());
        LaneRows lanes = new LaneRows(scope.recording(), ThreadFilter.ALL, arrangement);
        int rows = unfolded.isEmpty() ? 1 : scope.recording().threads().size();
        Random random = new Random(1);
        return Probe.worstFrame(scope.recording().span(), view -> {
            int firstRow = random.nextBoolean() ? 0 : random.nextInt(rows);
            return new TimelineChart(scope, view, lanes, firstRow, Focus.none(), Set.of(), List.of(), TimeAxis.GUTTER);
        });
    }
}
