package contrail.model.threads.waits;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@link WaitPlace} from a stack. What a wait is for is told by the usual words of programs, not by product. */
public final class PlaceReader {
    private static final int CUT_STACK_DEPTH = 1000;
    /** {@code ThreadInfo.toString()} cuts every stack at eight frames, which says nothing about its depth. */
    private static final int SHORTEST_DEEP_CUT = 16;

    /** How many frames outside the JDK may belong to the call that acquires something. */
    private static final int NEAR_FRAMES = 7;

    /** A library's own queue of tasks is this many frames deep at most. */
    private static final int QUEUE_FRAMES = 2;

    private static final Pattern TAKES = Pattern.compile(
            "(?i)(get|borrow|lease|acquire|checkout|take|obtain|allocate|claim|reserve|request|await|poll)\\w*");
    private static final Pattern POOL = Pattern.compile("Pool|DataSource|ConnectionManager|ClientConnManager");
    private static final Pattern OF_THREADS = Pattern.compile("Thread|Executor|Worker|ForkJoin|Scheduler|Evictor");
    private static final Pattern CONNECTION = Pattern.compile("(?i)conn|datasource|jedis");
    private static final Pattern CONNECTION_GETTER =
            Pattern.compile("(get|borrow|acquire|checkout|lease|obtain)\\w*Connection");
    private static final Pattern CACHE = Pattern.compile("Cache|Loading|Memoiz");
    private static final Pattern FUTURE = Pattern.compile("Future|Promise|Blocking\\w*(Subscriber|Observer)|Await");
    private static final Pattern RETRIES = Pattern.compile("(?i)retr(y|ies|ier)|back_?off");
    private static final Pattern PUTS = Pattern.compile("(put|offer|enqueue|publish)\\w*");

    private final CodeOwners owners;

    public PlaceReader(Recording recording) {
        owners = CodeOwners.of(recording);
    }

    /** The stack is innermost first, and the subject is the class of the lock, the path or the peer. */
    public WaitPlace read(Waits.Kind kind, @Nullable String subject, List<Frame> stack) {
        List<Frame> top = stack.stream()
                .takeWhile(frame -> owners.is(KnownFrames.JDK, frame.method()))
                .toList();
        List<Method> near = owners.outsideJdk(stack).stream()
                .limit(NEAR_FRAMES)
                .map(frame -> CodeOwners.withoutOverload(frame.method()))
                .toList();
        Resource.Type type = Mechanism.of(kind, subject, top, !stack.isEmpty());
        boolean pollsPool = type == Resource.Type.SLEEP && !near.isEmpty() && isPoolCall(near.getFirst());
        Method pool = pollsPool || mayBePool(type) ? poolMethod(near) : null;
        if (pool != null) {
            boolean ofConnections = near.stream()
                    .anyMatch(method -> isPoolCall(method)
                            && CONNECTION.matcher(method.shortName()).find());
            Resource resource = ofConnections
                    ? new Resource(Resource.Type.CONNECTION, null)
                    : new Resource(Resource.Type.POOLED_OBJECT, pool.className());
            return place(resource, pool, stack);
        }
        Resource.Type purpose = purpose(type, near);
        Method site = site(purpose, near, stack);
        return place(new Resource(purpose, name(purpose, subject, top, site)), site, stack);
    }

    /** For a wait whose resource the recording names outright. */
    WaitPlace read(Resource resource, List<Frame> stack) {
        List<Frame> frames = owners.outsideJdk(stack);
        return place(
                resource,
                frames.isEmpty()
                        ? firstTelling(stack)
                        : CodeOwners.withoutOverload(frames.getFirst().method()),
                stack);
    }

    private WaitPlace place(Resource resource, @Nullable Method site, List<Frame> stack) {
        List<Method> own = owners.own(stack);
        boolean cut =
                stack.size() > SHORTEST_DEEP_CUT && stack.getLast().method().equals(Method.TRUNCATED);
        int depth = cut ? CUT_STACK_DEPTH : owners.outsideJdk(stack).size();
        return new WaitPlace(resource, site, own, depth, context(resource, stack, depth));
    }

    /** The innermost known frame decides, except that a selector inside a request is no wait for work. */
    private WaitPlace.Context context(Resource resource, List<Frame> stack, int depth) {
        if (stack.isEmpty()) {
            return WaitPlace.Context.NO_STACK;
        } else if (owners.has(KnownFrames.REQUEST, stack)) {
            return WaitPlace.Context.REQUEST;
        } else if (isKnownIdle(resource, stack)) {
            return WaitPlace.Context.IDLE;
        } else if (owners.has(KnownFrames.EVENT_LOOP, stack)) {
            return WaitPlace.Context.EVENT_LOOP;
        } else if (depth == 0) {
            return WaitPlace.Context.ONLY_JDK;
        }
        return owners.has(KnownFrames.QUERY, stack) ? WaitPlace.Context.QUERY : WaitPlace.Context.UNKNOWN;
    }

    /**
     * A program's own code that a known frame calls back is at work. So is a library's, if it waits for something that another
     * thread holds: for a monitor anywhere below the frame, or for anything else well below it.
     */
    private boolean isKnownIdle(Resource resource, List<Frame> stack) {
        int calledBack = 0;
        for (Frame frame : stack) {
            Method method = frame.method();
            if (owners.is(KnownFrames.IDLE, method)) {
                int mostFrames = resource.type() == Resource.Type.MONITOR ? 0 : QUEUE_FRAMES;
                return resource.type().habit() != Resource.Habit.CONTENDED || calledBack <= mostFrames;
            } else if (!owners.is(KnownFrames.JDK, method)) {
                if (!owners.is(KnownFrames.LIBRARY, method)) {
                    return false;
                }
                calledBack++;
            }
        }
        return false;
    }

    private static boolean mayBePool(Resource.Type type) {
        return switch (type) {
            case SIGNAL, TRACED_PARK, PERMIT, QUEUE_ITEM, FUTURE, LATCH -> true;
            default -> false;
        };
    }

    /** The innermost method that asks for a connection, or else the innermost that takes something from a pool. */
    private static @Nullable Method poolMethod(List<Method> near) {
        List<Method> calls = near.stream().filter(PlaceReader::isPoolCall).toList();
        return calls.stream()
                .filter(method -> CONNECTION_GETTER.matcher(method.name()).matches())
                .findFirst()
                .orElse(calls.isEmpty() ? null : calls.getFirst());
    }

    private static boolean isPoolCall(Method method) {
        String owner = Names.simple(method.className());
        boolean takesFromPool = TAKES.matcher(method.name()).matches()
                && POOL.matcher(owner).find()
                && !OF_THREADS.matcher(owner).find();
        boolean leases = method.name().matches("lease|borrow|checkout")
                || (owner.contains("Lease") && TAKES.matcher(method.name()).matches());
        return takesFromPool
                || leases
                || CONNECTION_GETTER.matcher(method.name()).matches();
    }

    private static boolean isCacheCall(Method method) {
        return CACHE.matcher(Names.simple(method.className())).find()
                && method.name().matches("get|getOrLoad|waitFor\\w*");
    }

    /** A library's own futures say as little as the JDK's. */
    private @Nullable Method site(Resource.Type type, List<Method> near, List<Frame> stack) {
        if (near.isEmpty()) {
            return firstTelling(stack);
        }
        if (type == Resource.Type.CACHE_LOAD) {
            return near.stream().filter(PlaceReader::isCacheCall).findFirst().orElseThrow();
        }
        List<Method> own = owners.own(stack);
        boolean inFuture = type == Resource.Type.FUTURE
                && FUTURE.matcher(Names.simple(near.getFirst().className())).find();
        return inFuture && !own.isEmpty() ? own.getFirst() : near.getFirst();
    }

    private static Resource.Type purpose(Resource.Type type, List<Method> near) {
        if (type == Resource.Type.SLEEP
                && near.stream()
                        .anyMatch(method -> RETRIES.matcher(method.shortName()).find())) {
            return Resource.Type.RETRY;
        } else if (mayBePool(type) && !near.isEmpty() && near.getFirst().name().matches("(await|waitFor)\\w*Connect")) {
            return Resource.Type.CONNECT;
        } else if (near.isEmpty()
                || (type != Resource.Type.SIGNAL && type != Resource.Type.FUTURE && type != Resource.Type.LATCH)) {
            return type;
        } else if (near.stream()
                .takeWhile(method -> !method.name().equals("load"))
                .anyMatch(PlaceReader::isCacheCall)) {
            return Resource.Type.CACHE_LOAD;
        } else if (FUTURE.matcher(Names.simple(near.getFirst().className())).find()) {
            return Resource.Type.FUTURE;
        }
        boolean puts = type == Resource.Type.SIGNAL
                && near.stream()
                        .limit(3)
                        .anyMatch(method -> PUTS.matcher(method.name()).matches());
        return puts ? Resource.Type.QUEUE_SPACE : type;
    }

    /** A lock's own class says nothing, so it is named after the class that uses it. */
    private static @Nullable String name(
            Resource.Type type, @Nullable String subject, List<Frame> top, @Nullable Method site) {
        return switch (type) {
            case MONITOR, SOCKET_READ, SOCKET_WRITE, FILE_READ, FILE_WRITE -> subject;
            case LOCK, READ_LOCK, WRITE_LOCK -> {
                Method user = requireNonNullElse(firstTelling(top), requireNonNullElse(site, Method.TRUNCATED));
                yield user.className().isEmpty() ? null : user.className();
            }
            default -> null;
        };
    }

    /** The innermost method that is not part of how the JDK makes a thread wait. */
    private static @Nullable Method firstTelling(List<Frame> frames) {
        for (Frame frame : frames) {
            String className = frame.method().className();
            boolean onlyWaits = className.startsWith("java.util.concurrent.locks.")
                    || className.matches(
                            "java\\.lang\\.(Object|Thread|VirtualThread|System.*)|(jdk\\.internal|sun)\\.misc\\..*|");
            if (!onlyWaits) {
                return CodeOwners.withoutOverload(frame.method());
            }
        }
        return null;
    }
}
