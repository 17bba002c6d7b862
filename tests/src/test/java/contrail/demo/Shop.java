package contrail.demo;

import java.io.FileOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import jdk.jfr.Category;
import jdk.jfr.Label;
import jdk.jfr.Name;

/**
 * The program behind the bundled sample. In ten seconds a small shop has a lock convoy, a connection pool that slow reports use up, a chain of waits that ends in a
 * slow socket, and a CPU spike with collections. It writes {@code shop.jfr} in the working directory, with only the
 * events listed here: no environment, properties or process list.
 */
public final class Shop {
    private static final List<String> WAITS = List.of(
            "JavaMonitorEnter",
            "JavaMonitorWait",
            "ThreadPark",
            "ThreadSleep",
            "SocketRead",
            "SocketWrite",
            "FileRead",
            "FileWrite",
            "FileForce",
            "VirtualThreadPinned");
    private static final List<String> OTHERS = List.of(
            "ThreadStart",
            "ThreadEnd",
            "GarbageCollection",
            "GCPhasePause",
            "ExecuteVMOperation",
            "ActiveSetting",
            "GCHeapSummary",
            "MetaspaceSummary",
            "YoungGarbageCollection",
            "OldGarbageCollection",
            "GCPhasePauseLevel1",
            "JavaExceptionThrow",
            "JavaErrorThrow");
    private static final List<String> COUNTERS =
            List.of("ExceptionStatistics", "JavaThreadStatistics", "ClassLoadingStatistics", "CodeCacheStatistics");
    private static final List<String> SNAPSHOTS = List.of(
            "JVMInformation",
            "CPUInformation",
            "ModuleExport",
            "ModuleRequire",
            "ThreadDump",
            "GCConfiguration",
            "GCHeapConfiguration");

    static final class Ledger {}

    static final class Cart {}

    static final class Rates {}

    @Name("shop.Order")
    @Label("Order")
    @Category("Shop")
    static final class Order extends jdk.jfr.Event {
        @Label("Items")
        int items;
    }

    private interface Work {
        void run() throws Exception;
    }

    private final Ledger ledger = new Ledger();
    private final Cart cart = new Cart();
    private final Rates rates = new Rates();
    private final List<Thread> threads = new ArrayList<>();
    private final long openedAt = System.nanoTime();
    private volatile boolean open = true;

    private volatile double sink;

    public static void main(String[] arguments) throws Exception {
        try (jdk.jfr.Recording recording = new jdk.jfr.Recording()) {
            WAITS.forEach(name -> recording
                    .enable("jdk." + name)
                    .withThreshold(Duration.ofMillis(10))
                    .withStackTrace());
            OTHERS.forEach(name -> recording.enable("jdk." + name));
            COUNTERS.forEach(name -> recording.enable("jdk." + name).withPeriod(Duration.ofSeconds(1)));
            SNAPSHOTS.forEach(name -> recording.enable("jdk." + name).with("period", "endChunk"));
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(10));
            recording.enable("jdk.CPULoad").withPeriod(Duration.ofMillis(200));
            recording.enable("jdk.ThreadCPULoad").withPeriod(Duration.ofMillis(500));
            recording
                    .enable("jdk.ObjectAllocationSample")
                    .with("throttle", "50/s")
                    .withStackTrace();
            recording.start();
            new Shop().trade();
            recording.stop();
            recording.dump(Path.of("shop.jfr"));
        }
    }

    private void trade() throws Exception {
        try (ServerSocket supplier = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (int i = 1; i <= 4; i++) {
                Random random = new Random(i);
                start("teller-" + i, 0, () -> repeat(random, () -> takeOrder(random)));
            }
            for (int i = 1; i <= 2; i++) {
                Random random = new Random(-i);
                start("checkout-" + i, 0, () -> repeat(random, this::checkOut));
            }
            ConnectionPool pool = new ConnectionPool(2);
            for (int i = 1; i <= 10; i++) {
                Random random = new Random(1000L * i);
                start("request-" + i, 20 * i, () -> repeat(random, () -> handleRequest(pool, random)));
            }

            start("auditor", 1800, this::audit);
            start("supplier", 4300, () -> answerSlowly(supplier));
            start("rate-refresher", 4400, () -> refreshRates(supplier.getLocalPort()));
            start("pricing", 4500, this::reprice);
            start("indexer", 6600, this::rebuildIndex);
            Thread.sleep(9700);
            open = false;
            for (Thread thread : threads) {
                thread.join();
            }
        }
    }

    private void repeat(Random random, Work work) throws Exception {
        while (open) {
            work.run();
            java.util.concurrent.locks.LockSupport.parkNanos(random.nextInt(90, 260) * 1_000_000L);
        }
    }

    private void takeOrder(Random random) {
        Order order = new Order();
        order.begin();
        order.items = random.nextInt(1, 6);
        applyDiscounts(order.items);
        book();
        order.commit();
    }

    private void applyDiscounts(int items) {
        compute(items * 5);
    }

    private void book() {
        synchronized (ledger) {
            compute(3);
        }
    }

    private void checkOut() {
        synchronized (cart) {
            compute(4);
        }
    }

    /** For a short while, most requests are for the monthly report. */
    private boolean isMonthEnd() {
        long millis = (System.nanoTime() - openedAt) / 1_000_000;
        return millis >= 3100 && millis < 3600;
    }

    private void handleRequest(ConnectionPool pool, Random random) throws Exception {
        if (isMonthEnd() && random.nextInt(3) > 0) {
            monthlyReport(pool, random);
        } else {
            findOrder(pool, random);
        }
    }

    private void findOrder(ConnectionPool pool, Random random) throws Exception {
        try (ConnectionPool.Connection connection = pool.getConnection()) {
            sink = connection.query(random.nextInt(2, 12));
        }
    }

    private void monthlyReport(ConnectionPool pool, Random random) throws Exception {
        try (ConnectionPool.Connection connection = pool.getConnection()) {
            sink = connection.query(random.nextInt(220, 320));
        }
    }

    private void audit() throws Exception {
        synchronized (ledger) {
            Thread.sleep(1400);
        }
        try (FileOutputStream log = new FileOutputStream("audit.log")) {
            log.write(new byte[48 << 20]);
            log.getChannel().force(true);
        }
    }

    private void answerSlowly(ServerSocket supplier) throws Exception {
        try (Socket client = supplier.accept()) {
            Thread.sleep(1200);
            client.getOutputStream().write(1);
        }
    }

    private void refreshRates(int port) throws Exception {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            synchronized (rates) {
                sink = socket.getInputStream().read();
            }
        }
    }

    private void reprice() {
        synchronized (cart) {
            synchronized (rates) {
                compute(15);
            }
        }
    }

    private void rebuildIndex() {
        long end = System.nanoTime() + 2_200_000_000L;
        Random random = new Random(0);
        while (System.nanoTime() < end) {
            Map<String, Integer> index = new TreeMap<>();
            for (int product = 0; product < 200_000; product++) {
                index.merge(tokenise(random), 1, Integer::sum);
            }
            sink = index.size();
        }
    }

    private static String tokenise(Random random) {
        return ("Product " + Long.toString(random.nextLong(), 36)).toLowerCase(Locale.ROOT);
    }

    private void compute(int millis) {
        long end = System.nanoTime() + millis * 1_000_000L;
        while (System.nanoTime() < end) {
            for (int i = 0; i < 20_000; i++) {
                sink = Math.sqrt(sink + i);
            }
        }
    }

    private void start(String name, int delayMillis, Work work) {
        threads.add(Thread.ofPlatform().name(name).start(() -> {
            try {
                java.util.concurrent.locks.LockSupport.parkNanos(delayMillis * 1_000_000L);
                work.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }));
    }
}
