package contrail.model.diagnosis;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.BusyThreads;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.PlainNames;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StallWording;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.model.topics.memory.PauseTotal;
import contrail.model.topics.requests.RequestWording;
import contrail.model.topics.requests.Requests;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Says where the time went, whether or not anything is wrong with that. */
public final class TimeSpent {
    private static final int MOST_SAMPLES = 4000;
    private static final int MOST_NAMED = 3;
    private static final double LEAST_NAMED_SHARE = 0.05;
    private static final long LEAST_TOLD_NANOS = 1_000_000;

    private TimeSpent() {}

    /** A sentence for each thing that the files show. */
    public static List<String> of(Scope scope) {
        if (Findings.isEmpty(scope)) {
            return List.of();
        }
        Requests requests = Requests.of(scope.recording());
        return Stream.of(
                        totals(scope),
                        computing(scope),
                        waiting(scope),
                        StartUp.sentence(scope),
                        requests.in(scope).isEmpty() ? "" : RequestWording.headline(scope, requests))
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }

    private static String totals(Scope scope) {
        List<String> parts = new ArrayList<>();
        long computed =
                ThreadCpu.busiest(scope).stream().mapToLong(ThreadCpu::cpuNanos).sum();
        long sampled =
                Math.round(BusyThreads.runnable(scope) * scope.recordedRange().lengthNanos());
        add(parts, "threads computed for about ", Math.max(computed, sampled), "");
        add(
                parts,
                parts.isEmpty() ? "threads waited " : "they waited ",
                Stalls.of(scope).stalledNanos(),
                " in the middle of work");
        add(parts, "the collector paused all threads for ", PauseTotal.in(scope).nanos(), "");
        List<EventRef> compiled = JvmEvents.in(scope.with(ThreadFilter.ALL), JvmEvents.Kind.COMPILER_COUNTS);
        if (compiled.size() > 1) {
            add(
                    parts,
                    "the compiler worked for ",
                    JvmEvents.amount(compiled.getLast(), JvmEvents.COMPILE_NANOS)
                            - JvmEvents.amount(compiled.getFirst(), JvmEvents.COMPILE_NANOS),
                    "");
        }
        TimeRange range =
                scope.recording().origin().kind().showsThreads() ? scope.recordedRange() : scope.loggedRange();
        return parts.isEmpty() || range.lengthNanos() == 0
                ? ""
                : "In " + Units.duration(range.lengthNanos()) + ", " + listed(parts) + ".";
    }

    private static void add(List<String> parts, String before, long nanos, String after) {
        if (nanos >= LEAST_TOLD_NANOS) {
            parts.add(before + Units.duration(nanos) + after);
        }
    }

    /** A sample counts for the innermost of the user's methods, and for whoever wrote its innermost frame outside the JDK. */
    private static String computing(Scope scope) {
        CodeOwners owners = CodeOwners.of(scope.recording());
        Map<Method, Long> byMethod = new LinkedHashMap<>();
        Map<Optional<Method>, Long> byInnermost = new LinkedHashMap<>();
        for (Samples samples : scope.facts().samples(Samples.Kind.CPU)) {
            List<EventRef> rows = scope.events(samples.table());
            for (int i = 0; i < rows.size(); i += 1 + rows.size() / MOST_SAMPLES) {
                Cancellation.check();
                List<Frame> stack = rows.get(i).stack();
                long weight = samples.weight().get(rows.get(i).row());
                owners.own(stack).stream().limit(1).forEach(method -> byMethod.merge(method, weight, Long::sum));
                Optional<Method> innermost = stack.stream()
                        .map(Frame::method)
                        .filter(owners::isWritten)
                        .findFirst();
                byInnermost.merge(innermost, weight, Long::sum);
            }
        }
        long total = byInnermost.values().stream().mapToLong(Long::longValue).sum();
        String methods = largest(byMethod, Method::sourceName, total);
        String libraries = largest(
                byInnermost,
                innermost -> innermost.map(method -> author(method, owners)).orElse("the JDK alone"),
                total);
        String ending = methods.isEmpty() ? "." : "; by own method, in " + methods + ".";
        return libraries.isEmpty() ? "" : "The computing was in " + libraries + ending;
    }

    private static String author(Method method, CodeOwners owners) {
        return owners.is(KnownFrames.LIBRARY, method) ? CodeOwners.projectOf(method.className()) : "the application";
    }

    private static String waiting(Scope scope) {
        Stalls stalls = Stalls.of(scope);
        return stalls.all().stream()
                .filter(stall -> stall.kind() != StallKind.PAUSE
                        && stall.hasLength()
                        && stall.stalledNanos() >= LEAST_TOLD_NANOS)
                .findFirst()
                .map(stall -> "The most waiting, " + Units.duration(stall.stalledNanos()) + ", was for "
                        + PlainNames.withPeer(ResourceWording.of(stall.resource()), stall.stack())
                        + (StallWording.site(stall) instanceof Method site ? " in " + site.sourceName() : "") + ".")
                .orElse("");
    }

    private static <T> String largest(Map<T, Long> weights, Function<T, String> name, long total) {
        Map<String, Long> byName = new LinkedHashMap<>();
        weights.forEach((item, weight) -> byName.merge(name.apply(item), weight, Long::sum));
        return listed(byName.entrySet().stream()
                .filter(entry -> entry.getValue() >= LEAST_NAMED_SHARE * total)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_NAMED)
                .map(entry -> entry.getKey() + " (" + Units.percent(entry.getValue() / (double) total) + ")")
                .toList());
    }

    private static String listed(List<String> items) {
        return items.size() < 2
                ? String.join("", items)
                : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
    }
}
