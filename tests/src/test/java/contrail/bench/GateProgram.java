package contrail.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import jdk.jfr.Configuration;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;

/** A small service that records itself: {@code GateProgram SHAPE PLANT FILE}. {@link GateScore} compares its runs. */
final class GateProgram {
    enum Shape {
        /** Requests come at a fixed rate, so a regression raises the CPU time per second. */
        PACED(30),
        /** Each request follows the last at once, so a regression only moves the shares. */
        SATURATED(9);

        /** Long enough for some hundreds of CPU samples. */
        private final int seconds;

        Shape(int seconds) {
            this.seconds = seconds;
        }
    }

    enum Plant {
        NONE,
        /** {@code rank} gets slower. */
        SLOWER,
        /** {@code audit} appears. */
        ADDED
    }

    @Name("gate.Request")
    @StackTrace(false)
    static final class Request extends Event {}

    /** The planted work adds this share to the CPU time of a request. */
    private static final double REGRESSION = 0.2;

    private static final long WARM_UP_NANOS = 2_000_000_000L;

    private static final long PACE_NANOS = 2_500_000;
    private static final int ITEMS = 1500;
    private static final Pattern CODE = Pattern.compile("[a-z]+-\\d+");
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Random random = new Random();
    private final Plant plant;
    private long owedNanos;
    private long checksum;

    private GateProgram(Plant plant) {
        this.plant = plant;
    }

    public static void main(String[] args) throws Exception {
        Shape shape = Shape.valueOf(args[0].toUpperCase(Locale.ROOT));
        GateProgram program = new GateProgram(Plant.valueOf(args[1].toUpperCase(Locale.ROOT)));
        try (Recording recording = new Recording(Configuration.getConfiguration("profile"))) {
            program.serve(Shape.SATURATED, WARM_UP_NANOS);
            recording.start();
            program.serve(shape, shape.seconds * 1_000_000_000L);
            recording.stop();
            recording.dump(Path.of(args[2]));
        }
    }

    private void serve(Shape shape, long nanos) {
        long start = System.nanoTime();
        for (long due = start; System.nanoTime() - start < nanos; due += PACE_NANOS) {
            if (shape == Shape.PACED) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            Request request = new Request();
            request.begin();
            handle();
            request.commit();
        }
    }

    private void handle() {
        long start = THREADS.getCurrentThreadCpuTime();
        long owedBefore = owedNanos;
        List<String> codes = read();
        validate(codes);
        render(count(codes));
        rank();
        if (plant == Plant.ADDED) {
            audit(codes);
        }
        long plantedNanos = owedBefore - owedNanos;
        long ordinaryNanos = THREADS.getCurrentThreadCpuTime() - start - plantedNanos;
        owedNanos += Math.round(REGRESSION * ordinaryNanos);
    }

    private List<String> read() {
        List<String> codes = new ArrayList<>();
        for (int i = 0; i < ITEMS; i++) {
            codes.add("item-" + random.nextInt(ITEMS));
        }
        return codes;
    }

    private void validate(List<String> codes) {
        for (String code : codes) {
            checksum += CODE.matcher(code).matches() ? 1 : 0;
        }
    }

    private Map<String, Integer> count(List<String> codes) {
        Map<String, Integer> counts = new HashMap<>();
        for (String code : codes) {
            counts.merge(code.toUpperCase(Locale.ROOT), 1, Integer::sum);
        }
        return counts;
    }

    private void render(Map<String, Integer> counts) {
        StringBuilder text = new StringBuilder();
        for (Map.Entry<String, Integer> entry : counts.entrySet()) {
            text.append(String.format("%s=%d%n", entry.getKey(), entry.getValue()));
        }
        checksum += text.length();
    }

    private void rank() {
        int[] scores = random.ints(2L * ITEMS).toArray();
        Arrays.sort(scores);
        checksum += scores[0];
        while (plant == Plant.SLOWER && owedNanos > 0) {
            long start = THREADS.getCurrentThreadCpuTime();
            scores = random.ints(2L * ITEMS).toArray();
            Arrays.sort(scores);
            checksum += scores[0];
            owedNanos -= THREADS.getCurrentThreadCpuTime() - start;
        }
    }

    private void audit(List<String> codes) {
        while (owedNanos > 0) {
            long start = THREADS.getCurrentThreadCpuTime();
            for (String code : codes) {
                for (int i = 0; i < ITEMS / 10; i++) {
                    checksum = checksum * 31 + code.charAt(i % code.length());
                }
            }
            owedNanos -= THREADS.getCurrentThreadCpuTime() - start;
        }
    }
}
