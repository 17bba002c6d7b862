package contrail.bench;

import contrail.fixtures.OpenJ9Chunk;
import contrail.fixtures.TraceLayout;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.jfr.Configuration;
import jdk.jfr.Name;

/** Records the benchmark's inputs. Arguments: "busy" or "deep", the file, and its size in megabytes. */
final class Loads {
    @Name("bench.Request")
    static final class Request extends jdk.jfr.Event {
        String route;
        int status;
        long bytes;
    }

    @Name("bench.Sample")
    static final class DeepSample extends jdk.jfr.Event {}

    static final class Shard {}

    private static final Shard[] SHARDS = Stream.generate(Shard::new).limit(16).toArray(Shard[]::new);
    private static final List<String> ROUTES = List.of("/a", "/basket", "/catalogue", "/pay");
    private static volatile Object garbage;

    private Loads() {}

    public static void main(String[] arguments) throws Exception {
        boolean deep = arguments[0].equals("deep");
        long bytes = (long) (Double.parseDouble(arguments[2]) * (1 << 20));
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording(Configuration.getConfiguration("profile"))) {
            List.of("JavaMonitorEnter", "ThreadPark")
                    .forEach(name -> recording
                            .enable("jdk." + name)
                            .withThreshold(Duration.ZERO)
                            .withStackTrace());
            recording.start();
            for (int i = 0; i < (deep ? 1 : 200); i++) {
                Random random = new Random(i);
                Thread.ofPlatform()
                        .name("pool-" + i % 4 + "-worker-" + i)
                        .daemon()
                        .start(() -> {
                            while (true) {
                                route(random.nextLong(), deep ? 28 : 10, deep ? Loads::sample : () -> serve(random));
                            }
                        });
            }
            // The size counts only finished chunks, so a small file goes by time.
            for (int tenths = 0; bytes < 10 << 20 ? tenths < 3 : recording.getSize() < bytes; tenths++) {
                Thread.sleep(100);
            }
            recording.stop();
            recording.dump(Path.of(arguments[1]));
        }
        Runtime.getRuntime().halt(0);
    }

    /** The bits choose among call sites, so there are two to the power of the depth stacks. */
    private static void route(long bits, int depth, Runnable work) {
        if (depth == 0) {
            work.run();
        } else if (bits % 2 == 0) {
            relay(bits >>> 1, depth - 1, work);
        } else {
            relay(bits >>> 1, depth - 1, work);
        }
    }

    private static void relay(long bits, int depth, Runnable work) {
        route(bits, depth, work);
    }

    private static void sample() {
        new DeepSample().commit();
    }

    private static void serve(Random random) {
        Request request = new Request();
        request.begin();
        synchronized (SHARDS[(int) (SHARDS.length * Math.pow(random.nextDouble(), 1.5))]) {
            LockSupport.parkNanos(1_000);
        }
        garbage = new byte[random.nextInt(4096)];
        LockSupport.parkNanos(random.nextInt(50_000));
        request.route = ROUTES.get(random.nextInt(ROUTES.size()));
        request.status = random.nextInt(40) == 0 ? 503 : 200;
        request.bytes = random.nextInt(60_000);
        request.commit();
    }

    static void methodTrace(Path file, long bytes) throws IOException {
        Random random = new Random(1);
        List<Deque<String>> stacks =
                Stream.<Deque<String>>generate(ArrayDeque::new).limit(16).toList();
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long written = 0, nanos = 0; written < bytes; nanos += random.nextInt(2000)) {
                int thread = random.nextInt(stacks.size());
                Deque<String> stack = stacks.get(thread);
                boolean enters = stack.isEmpty() || (stack.size() < 12 && random.nextBoolean());
                if (enters) {
                    stack.push("com/example/shop/Service" + random.nextInt(40) + ".step" + random.nextInt(25)
                            + "(Ljava/lang/String;I)V bytecode method");
                }
                String line = TraceLayout.FORMATTER.line(
                        nanos,
                        0x1000L + thread << 8,
                        enters ? "mt.0" : "mt.6",
                        enters ? '>' : '<',
                        0,
                        enters ? stack.peek() + ", this = 0x" + Integer.toHexString(random.nextInt()) : stack.pop());
                out.append(line).append('\n');
                written += line.length() + 1;
            }
        }
    }

    /** Plays a recording several times in a row, by moving each copy's clock. */
    static void repeat(Path file, int times, Path target) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        List<Integer> chunks = Stream.iterate(0, at -> at < bytes.limit(), at -> at + (int) bytes.getLong(at + 8))
                .toList();
        long length = bytes.getLong(chunks.getLast() + 32) + bytes.getLong(chunks.getLast() + 40) - bytes.getLong(32);
        try (OutputStream out = Files.newOutputStream(target)) {
            for (int i = 0; i < times; i++) {
                out.write(bytes.array());
                chunks.forEach(at -> bytes.putLong(at + 32, bytes.getLong(at + 32) + length));
            }
        }
    }

    static void smallChunks(Path file, int count) throws IOException {
        OpenJ9Chunk.write(file, IntStream.range(0, count).mapToObj(i -> {
            OpenJ9Chunk chunk = i == 0 ? new OpenJ9Chunk(0).describeJvm(1) : new OpenJ9Chunk(i * 1000L);
            long monitor = chunk.constant("java.lang.Class", "shop/Cart");
            long holder = chunk.thread("holder", 1);
            IntStream.range(0, 10)
                    .mapToLong(id -> chunk.thread("worker-" + id, 2 + id))
                    .forEach(thread -> IntStream.range(0, 50)
                            .forEach(wait -> chunk.event(
                                    "jdk.JavaMonitorEnter",
                                    i * 1000L + wait * 20,
                                    1_000_000,
                                    thread,
                                    monitor,
                                    holder,
                                    1)));
            return chunk;
        }));
    }

    /** Writes jstack's text for 1,000 threads, of which a tenth are blocked. Each has one of 200 stacks of 20 frames. */
    static Path threadDumps(Path file, int count) throws IOException {
        Random random = new Random(1);
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            for (int dump = 0; dump < count; dump++) {
                out.printf(
                        "2026-03-02 %tT%nFull thread dump OpenJDK 64-Bit Server VM (25 mixed mode):%n%n",
                        LocalTime.ofSecondOfDay(10L * dump));
                for (int thread = 1; thread <= 1000; thread++) {
                    dumpedThread(out, thread, dump, random.nextInt(200));
                }
            }
        }
        return file;
    }

    private static void dumpedThread(PrintWriter out, int id, int dump, int stack) {
        boolean blocked = id % 10 == 0;
        out.printf(
                "\"worker-%d\" #%1$d [%1$d] prio=5 os_prio=0 cpu=%d.00ms elapsed=%d.00s tid=0x%1$016x nid=%1$d runnable  [0x%1$016x]%n",
                id, dump * 7, dump * 10 + 10);
        out.println("   java.lang.Thread.State: " + (blocked ? "BLOCKED (on object monitor)" : "RUNNABLE"));
        for (int depth = 0; depth < 20; depth++) {
            out.println("\tat shop.orders.Step" + stack + ".call" + depth + "(Step.java:" + (depth + 1) + ")");
            if (depth == 0 && (blocked || id == 1)) {
                // The collector moves the monitor from dump to dump.
                out.printf(
                        "\t- %s <0x%016x> (a shop.Till)%n", blocked ? "waiting to lock" : "locked", 16L * (dump + 1));
            }
        }
        out.println();
    }
}
