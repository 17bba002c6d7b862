package contrail.bench;

import contrail.fixtures.Desk;
import contrail.fixtures.JammingProgram;
import contrail.importers.files.Scratch;
import contrail.importers.live.Target;
import contrail.model.Recording;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;

/**
 * Watches a JVM in the window, and measures the time from starting a thread in it until the timeline is painted from a
 * snapshot that has the thread. The argument is the number of trials. Each tenth trial also prints what the process holds.
 */
public final class LiveLatency {
    private static final int LONGEST_PAUSE_MILLIS = 1000;

    private LiveLatency() {}

    public static void main(String[] arguments) throws Exception {
        int trials = arguments.length == 0 ? 20 : Integer.parseInt(arguments[0]);
        Process program = JammingProgram.start();
        try (Scratch settings = new Scratch();
                Desk desk = new Desk(settings.folder(), 1280, 720)) {
            JammingProgram.tell(program, "stall");
            desk.interact(() -> desk.workbench().lives().watch(new Target.Local(program.pid()), "Program"));
            while (Desk.ask(() -> desk.workbench().editors().current().isEmpty())) {
                Thread.sleep(50);
            }
            desk.show(Pages.withId(Page.TIMELINE));
            long[] millis = new long[trials];
            Random random = new Random(1);
            long start = System.nanoTime();
            for (int trial = 0; trial < trials; trial++) {
                Thread.sleep(random.nextInt(LONGEST_PAUSE_MILLIS));
                millis[trial] = measure(desk, program, "marker-" + trial);
                if (trial % 10 == 9) {
                    printHoldings(desk, start, millis[trial]);
                }
            }
            Arrays.sort(millis);
            System.out.printf(
                    "From an event to the screen, %d trials: median %d ms, worst %d ms%n",
                    trials, millis[trials / 2], millis[trials - 1]);
        } finally {
            program.destroyForcibly();
            Platform.exit();
        }
    }

    private static long measure(Desk desk, Process program, String marker) throws IOException, InterruptedException {
        ChartPane pane = desk.lookup("#thread-timeline").query();
        long start = System.nanoTime();
        JammingProgram.tell(program, marker);
        while (!Desk.ask(() -> pane.drawing().isPresent()
                && shown(desk).threads().stream()
                        .anyMatch(thread -> thread.name().equals(marker)))) {
            Thread.sleep(20);
        }
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    private static Recording shown(Desk desk) {
        return desk.workbench().editors().current().orElseThrow().recording();
    }

    private static void printHoldings(Desk desk, long start, long lastMillis) {
        System.gc();
        long heapBytes =
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        long handles = ManagementFactory.getOperatingSystemMXBean()
                        instanceof com.sun.management.UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : -1;
        Path folder = Desk.ask(() -> shown(desk).origin().files().getFirst());
        System.out.printf(
                "%d s: heap %d KiB, %d threads, %d file handles, chunks %d KiB, last trial %d ms%n",
                TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start),
                heapBytes >> 10,
                ManagementFactory.getThreadMXBean().getThreadCount(),
                handles,
                org.apache.commons.io.FileUtils.sizeOf(folder.toFile()) >> 10,
                lastMillis);
    }
}
