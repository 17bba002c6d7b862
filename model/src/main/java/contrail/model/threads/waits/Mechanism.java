package contrail.model.threads.waits;

import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a thread waits, as the JDK's frames at the top of its stack and the class of the blocker show it. */
final class Mechanism {
    /** What OpenJ9 calls the lock of a class that is being initialised. It also stands for that lock in other VMs' dumps. */
    static final String CLASS_INIT_LOCK = "java.lang.J9VMInternals$ClassInitializationLock";

    private static final String CONCURRENT = "java.util.concurrent.";
    private static final Pattern FUTURES = Pattern.compile("Future|ForkJoinTask|ExecutorService|StructuredTaskScope");
    private static final Pattern LATCHES = Pattern.compile("CountDownLatch|CyclicBarrier|Phaser|Exchanger");

    private Mechanism() {}

    /** The frames are those of the JDK above the first other frame, innermost first. */
    static Resource.Type of(Waits.Kind kind, @Nullable String subject, List<Frame> top, boolean hasStack) {
        if (kind != Waits.Kind.MONITOR_ENTER && hasClass(top, "java.lang.Process")) {
            return Resource.Type.CHILD_PROCESS;
        } else if (hasClass(top, "java.nio.Bits")) {
            return Resource.Type.DIRECT_MEMORY;
        }
        return switch (kind) {
            case MONITOR_ENTER -> isMapEntry(subject) ? Resource.Type.MAP_ENTRY : Resource.Type.MONITOR;
            case MONITOR_WAIT -> ofObjectWait(subject, top, hasStack);
            case PARK -> ofPark(subject, top);
            case SLEEP -> Resource.Type.SLEEP;
            case ALLOCATION -> Resource.Type.FREE_HEAP;
            case SOCKET_READ, SOCKET_POLL -> Resource.Type.SOCKET_READ;
            case CONNECT ->
                BlockingCall.in(top) == BlockingCall.NAME_LOOKUP ? Resource.Type.NAME_LOOKUP : Resource.Type.CONNECT;
            case PROCESS -> Resource.Type.CHILD_PROCESS;
            case NATIVE -> Resource.Type.NATIVE_CALL;
            case SOCKET_WRITE -> Resource.Type.SOCKET_WRITE;
            case FILE_READ ->
                subject == null && (top.isEmpty() || hasClass(top, "java.io.FileInputStream"))
                        ? Resource.Type.STREAM_READ
                        : Resource.Type.FILE_READ;
            case FILE_WRITE, FILE_FORCE -> Resource.Type.FILE_WRITE;
        };
    }

    private static boolean hasClass(List<Frame> frames, String prefix) {
        return frames.stream().anyMatch(frame -> frame.method().className().startsWith(prefix));
    }

    private static boolean isMapEntry(@Nullable String subject) {
        return subject != null && subject.startsWith(CONCURRENT + "ConcurrentHashMap$");
    }

    /** HotSpot makes a thread wait for a class on an int array, without a call to {@code Object.wait}. */
    private static Resource.Type ofObjectWait(@Nullable String subject, List<Frame> top, boolean hasStack) {
        boolean callsWait =
                !top.isEmpty() && top.getFirst().method().qualifiedName().startsWith("java.lang.Object.wait");
        boolean onIntArray = "[I".equals(subject) || "int[]".equals(subject);
        if (CLASS_INIT_LOCK.equals(subject) || (hasStack && !callsWait && onIntArray)) {
            return Resource.Type.CLASS_INIT;
        }
        boolean joins =
                top.stream().anyMatch(frame -> frame.method().qualifiedName().equals("java.lang.Thread.join"));
        return joins ? Resource.Type.FUTURE : Resource.Type.SIGNAL;
    }

    private static Resource.Type ofPark(@Nullable String subject, List<Frame> top) {
        boolean onCondition = (subject != null && subject.endsWith("$ConditionObject"))
                || top.stream().anyMatch(frame -> frame.method().className().endsWith("$ConditionObject"));
        // The outermost frame is the one that the program called, and so says most.
        for (Frame frame : top.reversed()) {
            Resource.Type type =
                    ofCall(frame.method().className(), frame.method().name(), onCondition);
            if (type != null) {
                return type;
            }
        }
        Resource.Type byClass = subject == null ? null : ofCall(subject, "", onCondition);
        if (byClass != null) {
            return byClass;
        }
        return subject == null && !onCondition ? ofBarePark(top) : Resource.Type.SIGNAL;
    }

    /** OpenJ9 does not name what a thread parks on. Its compiled code also loses the frames of a lock's own methods. */
    private static Resource.Type ofBarePark(List<Frame> top) {
        String called = top.isEmpty() ? "" : top.getLast().method().qualifiedName();
        if (called.matches(
                "java\\.util\\.concurrent\\.locks\\.AbstractQueued\\w+\\.(acquire|acquireShared|acquireQueued)")) {
            return Resource.Type.LOCK;
        }
        // A whole stack has the native method on top. A trace has only the calls that were traced.
        boolean isTraced = !top.isEmpty()
                && top.stream()
                        .allMatch(frame ->
                                frame.line() == 0 && frame.method().className().endsWith("LockSupport"));
        return isTraced ? Resource.Type.TRACED_PARK : Resource.Type.SIGNAL;
    }

    private static Resource.@Nullable Type ofCall(String className, String method, boolean onCondition) {
        if (className.startsWith("jdk.internal.net.http.HttpClient") || className.startsWith("sun.nio.ch.Poller")) {
            return Resource.Type.RESPONSE;
        } else if (method.startsWith("join") && className.endsWith("Thread")) {
            return Resource.Type.FUTURE;
        } else if (!className.startsWith(CONCURRENT) || method.startsWith("run")) {
            return null;
        } else if (className.endsWith("Queue") || className.endsWith("Deque")) {
            return ofQueue(className, method, onCondition);
        } else if (className.contains("Semaphore")) {
            return Resource.Type.PERMIT;
        } else if (LATCHES.matcher(className).find()) {
            return Resource.Type.LATCH;
        } else if (FUTURES.matcher(className).find() && method.matches("|get|join|invoke\\w*|await\\w*|close")) {
            return Resource.Type.FUTURE;
        }
        return onCondition ? null : ofLock(className, method);
    }

    /** A queue that parks a thread without a condition either hands items over directly, or its own lock is taken. */
    private static Resource.@Nullable Type ofQueue(String className, String method, boolean onCondition) {
        boolean handsOver = className.contains("SynchronousQueue") || className.contains("TransferQueue");
        if (!onCondition && !handsOver) {
            return null;
        }
        return method.matches("(put|offer|transfer|tryTransfer)\\w*")
                ? Resource.Type.QUEUE_SPACE
                : Resource.Type.QUEUE_ITEM;
    }

    private static Resource.@Nullable Type ofLock(String className, String method) {
        boolean stamped = className.contains("StampedLock");
        if (className.contains("$ReadLock") || (stamped && method.contains("ead"))) {
            return Resource.Type.READ_LOCK;
        } else if (className.contains("$WriteLock") || (stamped && method.contains("rite"))) {
            return Resource.Type.WRITE_LOCK;
        }
        return stamped || className.contains("locks.Reentrant") ? Resource.Type.LOCK : null;
    }
}
