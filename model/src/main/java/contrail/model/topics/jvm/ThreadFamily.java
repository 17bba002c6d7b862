package contrail.model.topics.jvm;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The platform threads that began in a scope and whose names differ only in their numbers.
 *
 * @param name with a star for each number
 * @param alive those that had not ended by the scope's end
 * @param pools how many pools the names of those suggest; a name that comes again is another pool's
 * @param parent the family of the threads that started most; null if that is not recorded
 * @param starts from the first start to the last, or from the last dump without them to the first with all
 * @param example a start at the place where most were started; null if only dumps show the threads
 */
public record ThreadFamily(
        String name,
        int started,
        int alive,
        int pools,
        @Nullable String parent,
        @Nullable EventRef example,
        TimeRange starts) {
    private static final Pattern NUMBER =
            Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(?<=@)\\p{XDigit}++|\\d++");

    private static final Pattern NUMBERED_OWNER = Pattern.compile("\\D+-\\d+-\\p{Alpha}+");

    private record Start(
            int thread,
            boolean alive,
            TimeRange time,
            @Nullable EventRef event) {}

    /** Those with most threads still alive come first. */
    public static List<ThreadFamily> in(Scope scope) {
        Recording recording = scope.recording();
        boolean hasEvents =
                JvmEvents.of(scope.facts(), JvmEvents.Kind.THREAD_STARTS).size() > 0;
        Map<String, List<Start>> byName = new TreeMap<>();
        for (Start start : hasEvents ? recordedStarts(scope) : startsBetweenDumps(scope)) {
            Cancellation.check();
            if (scope.threads().includes(start.thread)
                    && !recording.threads().get(start.thread).virtual()) {
                byName.computeIfAbsent(nameOf(recording, start.thread), _ -> new ArrayList<>())
                        .add(start);
            }
        }
        List<ThreadFamily> families = new ArrayList<>();
        byName.forEach((name, starts) -> families.add(of(recording, name, starts)));
        families.sort(Comparator.comparingInt(ThreadFamily::alive)
                .thenComparingInt(ThreadFamily::started)
                .reversed());
        return families;
    }

    /** Where most were started, innermost first. Empty if that is not recorded. */
    public List<Frame> stack() {
        return example == null ? List.of() : example.stack();
    }

    /** The method there that called {@code Thread.start}. */
    public Optional<Method> starter() {
        return stack().stream()
                .map(Frame::method)
                .filter(method -> !method.className().startsWith("java.lang.")
                        && !method.className().startsWith("jdk.internal.vm."))
                .findFirst();
    }

    private static List<Start> recordedStarts(Scope scope) {
        List<Start> starts = new ArrayList<>();
        for (EventRef event : JvmEvents.in(scope, JvmEvents.Kind.THREAD_STARTS)) {
            int named = (int) JvmEvents.amount(event, JvmEvents.STARTED_THREAD);
            int thread = named == 0 ? event.thread() : named;
            long end = scope.recording().threads().get(thread).endNanos();
            starts.add(new Start(
                    thread, end == Column.ABSENT || end > scope.range().endNanos(), event.range(), event));
        }
        return starts;
    }

    /** The threads that the last dump has, and the first has not. */
    private static List<Start> startsBetweenDumps(Scope scope) {
        List<ThreadDump> dumps = scope.facts().dumps().stream()
                .filter(dump -> dump.complete() && scope.range().contains(dump.timeNanos()))
                .toList();
        if (dumps.isEmpty()) {
            return List.of();
        }
        Map<Integer, TimeRange> arrivals = new HashMap<>();
        long before = dumps.getFirst().timeNanos();
        for (ThreadDump dump : dumps) {
            TimeRange since = new TimeRange(before, dump.timeNanos());
            dump.entries().forEach(entry -> arrivals.putIfAbsent(entry.thread(), since));
            before = dump.timeNanos();
        }
        dumps.getFirst().entries().forEach(entry -> arrivals.remove(entry.thread()));
        return dumps.getLast().entries().stream()
                .flatMap(entry -> Stream.ofNullable(arrivals.get(entry.thread()))
                        .map(time -> new Start(entry.thread(), true, time, null)))
                .toList();
    }

    private static ThreadFamily of(Recording recording, String name, List<Start> starts) {
        Map<String, Integer> aliveByName = new HashMap<>();
        Map<String, List<EventRef>> byParent = new TreeMap<>();
        Map<Integer, List<EventRef>> byStack = new LinkedHashMap<>();
        for (Start start : starts) {
            if (start.alive) {
                aliveByName.merge(recording.threadName(start.thread), 1, Integer::sum);
            }
            if (start.event instanceof EventRef event) {
                byStack.computeIfAbsent(event.table().stack(event.row()), _ -> new ArrayList<>())
                        .add(event);
                int parent = (int) JvmEvents.amount(event, JvmEvents.PARENT_THREAD);
                byParent.computeIfAbsent(parent == 0 ? "" : nameOf(recording, parent), _ -> new ArrayList<>())
                        .add(event);
            }
        }
        int alive = aliveByName.values().stream().mapToInt(Integer::intValue).sum();
        String parent = commonest(byParent)
                .map(Map.Entry::getKey)
                .filter(family -> !family.isEmpty())
                .orElse(null);
        EventRef example =
                commonest(byStack).map(entry -> entry.getValue().getLast()).orElse(null);
        return new ThreadFamily(
                name,
                starts.size(),
                alive,
                pools(aliveByName),
                parent,
                example,
                starts.stream().map(Start::time).reduce(TimeRange::union).orElseThrow());
    }

    /** Some pools give all their threads one name, so a name that comes again counts only if it has a number. */
    private static int pools(Map<String, Integer> threadsByName) {
        Map<String, Integer> byPool = new HashMap<>();
        threadsByName.forEach((name, threads) -> {
            // In "HttpClient-7-SelectorManager", the number counts pools and not their threads.
            String pool = NUMBERED_OWNER.matcher(name).matches() ? name : Names.pool(name);
            byPool.merge(pool, pool.equals(name) ? 1 : threads, Math::max);
        });
        return byPool.values().stream().mapToInt(Integer::intValue).sum();
    }

    private static <K> Optional<Map.Entry<K, List<EventRef>>> commonest(Map<K, List<EventRef>> groups) {
        return groups.entrySet().stream()
                .max(Comparator.comparingInt(entry -> entry.getValue().size()));
    }

    private static String nameOf(Recording recording, int thread) {
        return NUMBER.matcher(recording.maskedThreadName(thread)).replaceAll("*");
    }
}
