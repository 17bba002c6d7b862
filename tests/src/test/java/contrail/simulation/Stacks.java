package contrail.simulation;

import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Stacks as JDK 25 records them, innermost first. A frame is written as {@code class.method:line}. */
final class Stacks {
    private static final String LOCKS = "java.util.concurrent.locks.";
    private static final String SYNC = LOCKS + "AbstractQueuedSynchronizer";
    private static final String CONCURRENT = "java.util.concurrent.";

    static final List<Frame> THREAD = on(List.of(), "java.lang.Thread.runWith:1487", "java.lang.Thread.run:1474");
    static final List<Frame> EXECUTOR = on(
            THREAD, CONCURRENT + "ThreadPoolExecutor.runWorker:1090", CONCURRENT + "ThreadPoolExecutor$Worker.run:614");
    static final List<Frame> IDLE_EXECUTOR = take(
            on(
                    THREAD,
                    CONCURRENT + "ThreadPoolExecutor.getTask:1016",
                    CONCURRENT + "ThreadPoolExecutor.runWorker:1076",
                    CONCURRENT + "ThreadPoolExecutor$Worker.run:614"),
            false);
    static final String CONDITION = SYNC + "$ConditionObject";

    private Stacks() {}

    static List<Frame> on(List<Frame> callers, String... innermostFirst) {
        return Stream.concat(Arrays.stream(innermostFirst).map(Stacks::frame), callers.stream())
                .toList();
    }

    private static Frame frame(String text) {
        int dot = text.lastIndexOf('.');
        int colon = text.indexOf(':');
        return new Frame(
                new Method(text.substring(0, dot), text.substring(dot + 1, colon), "()V"),
                Integer.parseInt(text.substring(colon + 1)));
    }

    static List<Frame> sleep(List<Frame> callers) {
        return on(
                callers,
                "java.lang.Thread.sleepNanos0:0",
                "java.lang.Thread.sleepNanos:509",
                "java.lang.Thread.sleep:540");
    }

    static List<Frame> read(List<Frame> callers) {
        return on(callers, "java.net.Socket$SocketInputStream.read:974", "java.io.BufferedInputStream.fill:289");
    }

    static List<Frame> take(List<Frame> callers, boolean timed) {
        if (timed) {
            return park(on(callers, CONDITION + ".awaitNanos:1802", CONCURRENT + "LinkedBlockingQueue.poll:460"), true);
        }
        return park(
                on(
                        callers,
                        SYNC + "$ConditionNode.block:519",
                        CONCURRENT + "ForkJoinPool.unmanagedBlock:4364",
                        CONCURRENT + "ForkJoinPool.managedBlock:4310",
                        CONDITION + ".await:1752",
                        CONCURRENT + "LinkedBlockingQueue.take:435"),
                false);
    }

    /** The stack of a thread that waits for the resource. */
    static List<Frame> acquire(Scenario scenario, boolean exclusive, List<Frame> callers) {
        boolean timed = scenario.timeoutMillis() > 0;
        String lock = timed ? ".tryLock:480" : ".lock:323";
        return switch (scenario.shared()) {
            case LOCK -> queued(on(callers, LOCKS + "ReentrantLock" + lock), false, timed);
            case READ_WRITE_LOCK ->
                queued(
                        on(callers, LOCKS + "ReentrantReadWriteLock$" + (exclusive ? "WriteLock" : "ReadLock") + lock),
                        !exclusive,
                        timed);
            case SEMAPHORE ->
                queued(
                        on(callers, CONCURRENT + (timed ? "Semaphore.tryAcquire:415" : "Semaphore.acquire:318")),
                        true,
                        timed);
            case POOL -> take(on(callers, "qua.depot.Depot.lend:61"), timed);
            case FUTURE ->
                park(on(callers, CONCURRENT + "FutureTask.awaitDone:497", CONCURRENT + "FutureTask.get:190"), timed);
        };
    }

    static String blocker(Scenario scenario) {
        String sync = scenario.fair() ? "$FairSync" : "$NonfairSync";
        return switch (scenario.shared()) {
            case LOCK -> LOCKS + "ReentrantLock" + sync;
            case READ_WRITE_LOCK -> LOCKS + "ReentrantReadWriteLock" + sync;
            case SEMAPHORE -> CONCURRENT + "Semaphore" + sync;
            case POOL -> CONDITION;
            case FUTURE -> CONCURRENT + "FutureTask";
        };
    }

    private static List<Frame> queued(List<Frame> callers, boolean shared, boolean timed) {
        String mode = shared ? "Shared" : "";
        String entry = timed ? ".tryAcquire" + mode + "Nanos:1087" : ".acquire" + mode + ":1030";
        return park(on(callers, SYNC + ".acquire:790", SYNC + entry), timed);
    }

    private static List<Frame> park(List<Frame> callers, boolean timed) {
        return on(
                callers,
                "jdk.internal.misc.Unsafe.park:0",
                LOCKS + (timed ? "LockSupport.parkNanos:271" : "LockSupport.park:223"));
    }
}
