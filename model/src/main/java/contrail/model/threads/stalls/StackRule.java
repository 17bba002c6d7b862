package contrail.model.threads.stalls;

import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.Resource;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Says from its stack whether another thread has what a stall's waiters are waiting for. */
final class StackRule {
    enum Relation {
        NONE,
        /** It runs code of the class in which the others wait. */
        SAME_CLASS,
        /** It is in the method that acquires, but in a later call. It may have let go again. */
        LATER_CALL,
        /** It is inside the pool's own wrappers, initialises a class, or runs a task that a waiter wrote. */
        HOLDS;

        /** Whether the stack is past the point where the others wait, as a holder's is. */
        boolean isPastWait() {
            return this == LATER_CALL || this == HOLDS;
        }
    }

    private static final int MOST_WAITER_STACKS = 12;

    /** A pool is often asked a few calls further in than the method that keeps what it gives. */
    private static final int POOL_CALLERS = 6;

    private static final int CACHE_CALLERS = 3;
    private static final Pattern ACQUIRES = Pattern.compile(
            "(try|read|write)?([lL]ock|[aA]cquire|[bB]orrow|[lL]ease|[tT]ake|[eE]nter)\\w*|\\w+Connection");

    private static final Pattern POOL_WRAPPER =
            Pattern.compile("Statement|ResultSet|Proxy\\w*Connection|DelegatingConnection|Endpoint");

    /** What a method says by itself. Only a stack with a method that may be near the wait is compared with the waiters'. */
    private record Clue(Relation relation, boolean mayBeNearWait) {
        static final Clue NONE = new Clue(Relation.NONE, false);
    }

    private final Resource.Type type;
    private final CodeOwners owners;
    private final List<List<Frame>> waiterStacks;
    private final Set<String> waiterClasses = new HashSet<>();
    private final Set<Method> submitters = new HashSet<>();
    private final Set<Method> waiterMethods = new HashSet<>();
    private final Set<String> poolPackages = new HashSet<>();
    private final IdentityHashMap<List<Frame>, Relation> known = new IdentityHashMap<>();
    private final IdentityHashMap<List<Frame>, Integer> acquiringFrames = new IdentityHashMap<>();
    private final IdentityHashMap<Method, Clue> byMethod = new IdentityHashMap<>();

    /** The names of the methods that the waiters acquire in, and of the callers that may keep what they acquire. */
    private final Set<String> namesNearWait = new HashSet<>();

    /** The waiters' stacks come most frequent first. */
    StackRule(Resource.Type type, List<List<Frame>> stacks, CodeOwners owners) {
        this.type = type;
        this.owners = owners;
        waiterStacks = stacks.stream()
                .limit(MOST_WAITER_STACKS)
                .map(StackRule::withoutMachinery)
                .toList();
        for (List<Frame> stack : waiterStacks) {
            stack.stream()
                    .limit(framesNearWait(stack))
                    .forEach(frame -> namesNearWait.add(frame.method().name()));
            owners.own(stack).stream().limit(1).forEach(method -> waiterClasses.add(outerClass(method)));
            List<Frame> outside = owners.outsideJdk(stack);
            outside.stream().limit(1).forEach(frame -> waiterClasses.add(outerClass(frame.method())));
            if (type == Resource.Type.CONNECTION) {
                notePoolPackages(outside);
            } else if (type == Resource.Type.FUTURE || type == Resource.Type.LATCH) {
                owners.own(stack).stream().limit(2).forEach(submitters::add);
                waiterMethods.addAll(owners.own(stack));
            }
        }
    }

    Relation relation(List<Frame> stack) {
        return known.computeIfAbsent(stack, this::judge);
    }

    /** A pool's wrappers lie in the library of its innermost frames, apart from frameworks that only pass the request on. */
    private void notePoolPackages(List<Frame> outside) {
        List<Method> own = owners.own(outside);
        for (Frame frame : outside.subList(0, Math.min(3, outside.size()))) {
            String className = frame.method().className();
            boolean isOwn = own.stream().anyMatch(method -> method.className().equals(className));
            if (!isOwn && className.matches(".*(Pool|DataSource).*")) {
                poolPackages.add(packageStart(className));
            }
        }
    }

    private Relation judge(List<Frame> stack) {
        Relation closest = Relation.NONE;
        boolean mayBeNearWait = false;
        for (Frame frame : stack) {
            Clue clue = byMethod.computeIfAbsent(frame.method(), this::clueOf);
            closest = clue.relation.compareTo(closest) > 0 ? clue.relation : closest;
            mayBeNearWait |= clue.mayBeNearWait;
        }

        if (closest == Relation.HOLDS || !mayBeNearWait || callersThatKeep() < 0) {
            return closest;
        }

        List<Frame> kept = withoutMachinery(stack);
        return waiterStacks.stream().anyMatch(waiter -> isInLaterCall(kept, waiter)) ? Relation.LATER_CALL : closest;
    }

    private Clue clueOf(Method method) {
        return isMachinery(method) ? Clue.NONE : new Clue(judge(method), namesNearWait.contains(method.name()));
    }

    private Relation judge(Method method) {
        if (type == Resource.Type.CLASS_INIT) {
            return method.name().equals("<clinit>") ? Relation.HOLDS : Relation.NONE;
        }

        if (isPoolWrapper(method) || isTaskOfAWaiter(method)) {
            return Relation.HOLDS;
        }
        return waiterClasses.contains(outerClass(method)) ? Relation.SAME_CLASS : Relation.NONE;
    }

    /** A lambda is named after the method that it is written in, which here waits for a task. */
    private boolean isTaskOfAWaiter(Method method) {
        return method.name().startsWith("lambda$")
                && submitters.contains(
                        new Method(method.className(), method.name().replaceFirst("lambda\\$(.*)\\$\\d+", "$1"), ""))
                && !waiterMethods.contains(CodeOwners.withoutOverload(method));
    }

    private boolean isPoolWrapper(Method method) {
        return poolPackages.stream().anyMatch(method.className()::startsWith)
                && POOL_WRAPPER.matcher(Names.simple(method.className())).find();
    }

    /** How many callers beyond the acquiring call may still hold the resource; negative if a waiter never holds it. */
    private int callersThatKeep() {
        return switch (type) {
            case CONNECTION, POOLED_OBJECT -> POOL_CALLERS;
            case CACHE_LOAD -> CACHE_CALLERS;
            case PERMIT, QUEUE_ITEM, SIGNAL -> 1;
            case MONITOR, MAP_ENTRY, LOCK, READ_LOCK, WRITE_LOCK -> 0;
            default -> -1;
        };
    }

    /** The innermost method that both stacks have decides. */
    private boolean isInLaterCall(List<Frame> stack, List<Frame> waiter) {
        int acquiring = acquiring(waiter);
        int nearWait = framesNearWait(waiter);
        for (int depth = 0; depth < nearWait; depth++) {
            for (int other = 0; other < stack.size(); other++) {
                if (isSame(stack.get(other).method(), waiter.get(depth).method())) {
                    // Further out, one line is usually one call that runs many kinds of work.
                    int later = stack.get(other).line() - waiter.get(depth).line();
                    return later > 0 || (later == 0 && depth <= acquiring && other > 0);
                }
            }
        }
        return false;
    }

    /** The frames of the acquiring call, and of the callers that may keep what it acquires. */
    private int framesNearWait(List<Frame> waiter) {
        return Math.min(waiter.size(), acquiring(waiter) + callersThatKeep() + 1);
    }

    private int acquiring(List<Frame> waiter) {
        return acquiringFrames.computeIfAbsent(waiter, StackRule::countAcquiring);
    }

    private static int countAcquiring(List<Frame> waiter) {
        return (int) waiter.stream()
                .takeWhile(frame -> ACQUIRES.matcher(frame.method().name()).matches())
                .count();
    }

    private static boolean isSame(Method first, Method second) {
        return first.name().equals(second.name()) && first.className().equals(second.className());
    }

    private static List<Frame> withoutMachinery(List<Frame> stack) {
        return stack.stream().filter(frame -> !isMachinery(frame.method())).toList();
    }

    private static boolean isMachinery(Method method) {
        String className = method.className();
        return className.startsWith("java.util.concurrent.")
                || className.startsWith("java.lang.")
                || className.contains(".misc.")
                || className.isEmpty();
    }

    private static String outerClass(Method method) {
        int inner = method.className().indexOf('$');
        return inner < 0 ? method.className() : method.className().substring(0, inner);
    }

    /** At most four parts of the class's package, with a dot after each. */
    private static String packageStart(String className) {
        return className.replaceFirst("((?:[^.]*\\.){0,4}).*", "$1");
    }
}
