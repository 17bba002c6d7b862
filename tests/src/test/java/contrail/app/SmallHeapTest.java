package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.heap.HeapWatch;
import contrail.fixtures.Recorded;
import contrail.model.Scope;
import contrail.model.threads.stalls.Blocking;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real entry point in JVMs with little heap. */
@Timeout(300)
class SmallHeapTest {
    private static final int WAITERS = 1200;

    @TempDir
    Path folder;

    @Test
    void aLongQueueIsListedWithoutHoldingItsEdges() throws Exception {
        String file = Recorded.file(Queue.class, "queue").toString();
        assertThat(run("-Xmx48m", Main.class, "locks", file)).isZero();
        assertThat(output()).content().contains("Root causes", "see --table edges");
        assertThat(run("-Xmx48m", Main.class, "locks", "--csv", "--table", "edges", file))
                .isZero();
        try (Stream<String> lines = Files.lines(output())) {
            long[] nanos = lines.skip(1)
                    .mapToLong(line -> Long.parseLong(line.split(",", -1)[3]))
                    .toArray();
            assertThat(nanos.length).isGreaterThan(WAITERS * WAITERS / 3);
            assertThat(IntStream.range(1, nanos.length).allMatch(i -> nanos[i] <= nanos[i - 1]))
                    .isTrue();
            assertThat(LongStream.of(nanos).sum())
                    .isEqualTo(
                            Blocking.of(Scope.of(Recorded.load(Path.of(file)))).totalNanos());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"dies", "wraps", "starves"})
    void aFullHeapInAnotherThreadEndsTheProgramWithAdvice(String how) throws Exception {
        assertThat(run("-Xmx48m", Hoarder.class, how)).isEqualTo(2);
        assertThat(output())
                .content()
                .hasLineCount(1)
                .startsWith("contrail: The analysis needs more than")
                .contains("-Xmx1g");
    }

    @Test
    void aProgramThatIsRelievedGoesOn() throws Exception {
        assertThat(run("-Xmx48m", Hoarder.class, "relieved")).isZero();
        assertThat(output()).isEmptyFile();
    }

    private Path output() {
        return folder.resolve("output.txt");
    }

    private int run(String heap, Class<?> main, String... arguments) throws Exception {
        Process process = Recorded.java(List.of(heap, "-XX:+UseParallelGC"), main, arguments)
                .redirectErrorStream(true)
                .redirectOutput(output().toFile())
                .start();
        try {
            return process.waitFor();
        } finally {
            process.destroyForcibly();
        }
    }

    /** Fills the heap from a thread that the main one waits for. */
    static final class Hoarder {
        private static volatile Object @Nullable [] hoard;
        private static volatile boolean relieved;

        private Hoarder() {}

        public static void main(String[] arguments) throws InterruptedException {
            HeapWatch.start();
            String how = arguments[0];
            CountDownLatch done = new CountDownLatch(1);
            if (how.equals("relieved")) {
                HeapWatch.relieveWith(() -> relieved = true);
            }
            boolean dies = how.equals("dies");
            Thread.ofPlatform().start(() -> {
                if (how.equals("wraps")) {
                    throw new CompletionException(new OutOfMemoryError());
                }
                fill(dies);
                done.countDown();
            });
            done.await();
        }

        private static void fill(boolean dies) {
            while (!relieved) {
                try {
                    hoard = new Object[] {hoard, new byte[200]};
                } catch (OutOfMemoryError e) {
                    if (dies) {
                        throw e;
                    }
                }
            }
            hoard = null;
        }
    }

    /** Records one queue at one monitor. */
    static final class Queue {
        private Queue() {}

        public static void main(String[] arguments) throws Exception {
            try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
                recording.enable("jdk.JavaMonitorEnter").withThreshold(Duration.ZERO);
                recording.start();
                Object lock = new Object();
                List<Thread> threads = new ArrayList<>();
                synchronized (lock) {
                    for (int i = 0; i < WAITERS; i++) {
                        threads.add(Thread.ofPlatform().start(() -> {
                            synchronized (lock) {
                                Thread.onSpinWait();
                            }
                        }));
                    }
                    while (threads.stream().anyMatch(thread -> thread.getState() != Thread.State.BLOCKED)) {
                        Thread.sleep(10);
                    }
                }
                for (Thread thread : threads) {
                    thread.join();
                }
                recording.stop();
                recording.dump(Path.of(arguments[1]));
            }
        }
    }
}
