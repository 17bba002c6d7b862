package depot;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Small faults that need no server, for files in tests/golden/faults. Run it from its source with the name of one, under
 * -XX:StartFlightRecording:settings=profile. "safepoint" needs -XX:+UseParallelGC, and "hook" is for a thread dump.
 */
public final class Kinds {
    private static final Object LEDGER = new Object();
    private static final ReentrantLock STOCK = new ReentrantLock();
    private static volatile long sink;

    private Kinds() {}

    public static void main(String[] arguments) throws InterruptedException {
        switch (arguments[0]) {
            case "safepoint" -> delaySafepoints();
            case "select" -> {
                nap(4000);
                start("io-loop", Kinds::pollSockets);
                nap(9000);
            }
            case "pinned" -> initialiseWhilePinned();
            case "hook" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(Kinds::flush, "flusher"));
                stop();
            }
            case "silent" -> takeOrders(true);
            case "quiet" -> takeOrders(false);
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    private static void delaySafepoints() {
        for (int i = 0; i < 20_000; i++) {
            sink = checksum(2);
        }
        start("orders", () -> {
            while (true) {
                sink = new byte[2000][2000].length;
                nap(10);
            }
        });
        nap(4000);
        start("audit", () -> {
            for (int i = 0; i < 4; i++) {
                sink = checksum(900_000);
                nap(200);
            }
        });
        nap(9000);
    }

    private static long checksum(int rounds) {
        long sum = 1;
        for (int i = 0; i < rounds; i++) {
            for (int j = 0; j < 1000; j++) {
                sum = sum * 31 + (j ^ (sum >>> 7));
            }
        }
        return sum;
    }

    /** A channel that is always writable makes every select return at once. */
    private static void pollSockets() {
        try (Selector selector = Selector.open()) {
            Pipe.open().sink().configureBlocking(false).register(selector, SelectionKey.OP_WRITE);
            while (true) {
                selector.select();
                selector.selectedKeys().clear();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void initialiseWhilePinned() throws InterruptedException {
        nap(2000);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            threads.add(Thread.startVirtualThread(() -> Tariffs.load()));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        nap(2000);
    }

    /** After five seconds, either the lock is taken for good, or the orders stop coming. */
    private static void takeOrders(boolean hangs) {
        ExecutorService clerks = Executors.newCachedThreadPool(
                Thread.ofPlatform().name("clerk-", 1).daemon().factory());
        for (int order = 0; order < 220; order++) {
            if (hangs && order == 100) {
                STOCK.lock();
            }
            for (int line = 0; line < 2 && (order < 100 || (hangs && order % 10 == 0)); line++) {
                clerks.execute(Kinds::reserve);
            }
            nap(50);
        }
    }

    private static void reserve() {
        STOCK.lock();
        STOCK.unlock();
        nap(5);
    }

    private static void flush() {
        synchronized (LEDGER) {
            sink = 0;
        }
    }

    private static void stop() {
        synchronized (LEDGER) {
            System.exit(0);
        }
    }

    private static void start(String name, Runnable task) {
        Thread.ofPlatform().name(name).daemon().start(task);
    }

    private static void nap(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static final class Tariffs {
        static {
            nap(2500);
        }

        static void load() {
            sink = 1;
        }
    }
}
