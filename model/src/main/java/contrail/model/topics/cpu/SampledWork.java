package contrail.model.topics.cpu;

import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A method that took much thread time in one stretch, by the samples. It computed, or made calls too short for events.
 *
 * @param path the method and the callers that most of its samples share, innermost first
 * @param level the number of threads that were in it, on average
 * @param stepsUp whether it began inside the recording, on threads that did other things before, or on a thread of its own
 * @param isServing whether its threads serve requests or take tasks
 * @param isTight whether its stack hardly ever leaves one method
 * @param inPattern whether it was mostly inside a regular expression
 */
record SampledWork(
        List<Method> path,
        TimeRange window,
        ThreadFilter threads,
        double level,
        boolean stepsUp,
        boolean isServing,
        boolean isTight,
        boolean inPattern,
        List<Frame> stack) {
    /** What a loop calls only to look whether it may go on. */
    private static final Pattern POLLS = Pattern.compile(
            "onSpinWait|yield0?|nanoTime|currentTimeMillis|poll|peek|isEmpty|size|get|compareAndSet|tryLock|tryAcquire|isDone|isInterrupted|select(Now)?");

    private static final Pattern COORDINATES = Pattern.compile(
            "java\\.util\\.concurrent\\.(locks\\..*|atomic\\..*|\\w*(Queue|Deque|Semaphore))|java\\.time\\.(Instant|Clock).*");

    long nanos() {
        return Math.round(level * window.lengthNanos());
    }

    /** Whether the innermost frame outside the JDK runs its own code, or does no more than poll. */
    static boolean callsNothing(List<Frame> stack, CodeOwners owners) {
        List<Frame> top = stack.stream()
                .takeWhile(frame -> owners.is(KnownFrames.JDK, frame.method()))
                .toList();
        return top.isEmpty()
                || POLLS.matcher(top.getLast().method().name()).matches()
                || COORDINATES.matcher(top.getLast().method().className()).matches();
    }

    /** The user's methods, innermost first; or else a library's innermost. */
    static List<Method> codeOf(List<Frame> stack, CodeOwners owners) {
        List<Method> own = owners.own(stack);
        return own.isEmpty()
                ? owners.outsideJdk(stack).stream()
                        .limit(1)
                        .map(frame -> CodeOwners.withoutOverload(frame.method()))
                        .toList()
                : own;
    }

    static boolean selects(List<Frame> stack) {
        return stack.stream().anyMatch(frame -> frame.method().className().equals("sun.nio.ch.SelectorImpl"))
                && stack.getFirst().method().className().matches("(java|sun|jdk)\\..*");
    }

    static boolean isInPattern(List<Frame> stack) {
        return stack.stream()
                .limit(3)
                .anyMatch(frame -> frame.method().className().startsWith("java.util.regex."));
    }

    static boolean isServing(List<Frame> stack, CodeOwners owners) {
        return owners.has(KnownFrames.REQUEST, stack) || owners.has(KnownFrames.EVENT_LOOP, stack);
    }
}
