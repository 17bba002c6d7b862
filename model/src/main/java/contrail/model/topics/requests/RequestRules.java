package contrail.model.topics.requests;

import static java.util.Objects.requireNonNull;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.stalls.Story;
import contrail.model.threads.waits.CodeOwners;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says of each warning what its requests felt, and tells the slow requests that no other finding accounts for. */
public final class RequestRules {
    private static final String ID = "slow-request";
    public static final List<Rule> ALL = List.of(Rule.of(
            ID,
            "Requests",
            "A request is far slower than is usual for its endpoint, and no other warning accounts for it. An endpoint's first use is a note.",
            RequestRules::check));

    @Threshold(rule = ID, meaning = "How long a request must take to be a finding of its own")
    private static final long LEAST_NANOS = 1_000_000_000;

    @Threshold(rule = ID, meaning = "How many times its endpoint's usual length a slow request takes")
    private static final int LEAST_FACTOR = 5;

    private static final long NOTICED_NANOS = 100_000_000;
    private static final int FEWEST_USUAL = 10;
    private static final int MOST_SLOW = 20_000;
    private static final int MOST_FINDINGS = 3;

    /** The first requests of a JVM load its classes. */
    private static final long WARM_UP_NANOS = 120_000_000_000L;

    private record Slow(
            Request request, long usualNanos, @Nullable Part main) {}

    public record Figures(
            String endpoint,
            int requests,
            long maxNanos,
            long usualNanos,
            String kind,
            @Nullable Method site,
            String slowestId) {}

    private RequestRules() {}

    /** Takes ranked findings. A slow request belongs to the first warning that can account for it. The others follow the warnings. */
    public static List<Finding> withEffects(List<Finding> ranked, Scope scope, TextOptions options) {
        List<Slow> left = new ArrayList<>(slow(scope));
        List<Finding> told = new ArrayList<>();
        for (Finding finding :
                ranked.stream().filter(one -> !one.rule().equals(ID)).toList()) {
            Set<StallId> story = storyOf(finding, scope);
            Map<Boolean, List<Slow>> isItsOwn = left.stream()
                    .collect(Collectors.partitioningBy(
                            slow -> finding.severity() != Finding.Severity.INFO && accountsFor(finding, story, slow)));
            List<Slow> own = requireNonNull(isItsOwn.get(true));
            left = requireNonNull(isItsOwn.get(false));
            told.add(own.isEmpty() ? finding : finding.followedBy(options.shown(felt(own)) + ".", ""));
        }
        // A wait during another incident is most likely a part of it, however it is linked.
        List<Slow> unexplained = left.stream()
                .filter(slow -> (slow.main != null && slow.main.kind().equals(Step.CPU))
                        || told.stream()
                                .noneMatch(other -> other.severity() != Finding.Severity.INFO
                                        && !other.evidence().isWholeTime()
                                        && other.evidence().range().touches(slow.request.range())))
                .toList();
        told.addAll(Rule.of(ID, "Requests", "", (_, report) -> tell(scope, unexplained, report))
                .apply(scope, options));
        told.sort(Comparator.comparing(Finding::severity)
                .thenComparing(Finding::recorded)
                .reversed());
        return told;
    }

    private static void check(Scope scope, Rule.Report report) {
        tell(scope, slow(scope), report);
    }

    /** The slowest first. */
    private static List<Slow> slow(Scope scope) {
        return scope.cached(RequestRules.class, _ -> {
            Requests all = Requests.of(scope.recording());
            Map<String, Long> usual = usualNanos(all);
            return all.in(scope).stream()
                    .takeWhile(request -> request.nanos() >= NOTICED_NANOS)
                    .filter(request -> request.nanos() >= LEAST_FACTOR * usual.getOrDefault(request.endpoint(), 0L))
                    .limit(MOST_SLOW)
                    .map(request -> new Slow(
                            request,
                            usual.getOrDefault(request.endpoint(), 0L),
                            Part.main(request).orElse(null)))
                    .toList();
        });
    }

    /**
     * The median of each endpoint that has enough requests, or its lower quartile if a long incident has raised the median. Inferred requests
     * get a name only if they are slow enough to leave a stack, so for them the median of all stands in.
     */
    private static Map<String, Long> usualNanos(Requests all) {
        Scope whole = Scope.of(all.recording());
        Map<String, Long> usual = new HashMap<>();
        for (Endpoint endpoint : Endpoint.in(whole, all)) {
            boolean isAlwaysSlow = endpoint.requests().size() >= FEWEST_USUAL
                    && LEAST_FACTOR * endpoint.percentileNanos(10) > endpoint.percentileNanos(90)
                    && spansTheRecording(endpoint);
            Endpoint guide = all.areInferred() && !isAlwaysSlow ? new Endpoint("", all.in(whole)) : endpoint;
            if (guide.requests().size() >= FEWEST_USUAL) {
                usual.put(
                        endpoint.name(),
                        guide.percentileNanos(
                                guide.percentileNanos(50) > LEAST_FACTOR * guide.percentileNanos(25) ? 25 : 50));
            }
        }
        return usual;
    }

    private static boolean spansTheRecording(Endpoint endpoint) {
        TimeRange covered = endpoint.requests().stream()
                .map(Request::range)
                .reduce(TimeRange::union)
                .orElseThrow();
        return covered.lengthNanos()
                > 0.8 * endpoint.requests().getFirst().recording().span().lengthNanos();
    }

    /** The stalls that the finding tells of. */
    private static Set<StallId> storyOf(Finding finding, Scope scope) {
        return Story.of(Stalls.of(scope)).stream()
                .map(story -> story.stalls().stream().map(Stall::id).collect(Collectors.toSet()))
                .filter(ids -> ids.contains(finding.stall()))
                .findFirst()
                .orElse(Set.of());
    }

    private static boolean accountsFor(Finding finding, Set<StallId> story, Slow slow) {
        Scope evidence = finding.evidence();
        Part main = slow.main;
        if (evidence.isWhole() || !evidence.range().touches(slow.request.range())) {
            return false;
        }
        if (main != null && main.longest() == null) {
            return (finding.topic() == Topic.PAUSES || finding.topic() == Topic.COLLECTIONS);
        }
        boolean isOnItsThreads =
                !evidence.threads().isAll() && evidence.threads().includes(slow.request.thread());
        if (main == null) {
            return isOnItsThreads
                    && finding.stack().stream()
                            .anyMatch(frame -> frame.method().sourceName().equals(slow.request.endpoint()));
        }
        boolean isAtItsPlace = finding.stack().stream()
                .anyMatch(frame -> CodeOwners.withoutOverload(frame.method()).equals(main.site()));
        boolean isItsStall =
                main.longest() instanceof Step step && step.stall() != null && story.contains(step.stall());
        // A cut stack may lack the user's code that the finding names.
        boolean isItsComputing = main.kind().equals(Step.CPU) && finding.rule().equals("busy-thread") && isOnItsThreads;
        return isItsStall || isItsComputing || (isAtItsPlace && (isOnItsThreads || finding.stall() != null));
    }

    private static String felt(List<Slow> slow) {
        return RequestWording.felt(slow.stream().map(Slow::request).toList(), slow.getFirst().usualNanos);
    }

    private static void tell(Scope scope, List<Slow> slow, Rule.Report report) {
        slow.stream()
                .filter(one -> one.request.nanos() >= LEAST_NANOS
                        && one.usualNanos > 0
                        && one.request.all().areServed()
                        && !(one.main == null && one.request.all().areInferred()))
                .collect(Collectors.groupingBy(
                        one -> List.of(one.request.endpoint(), one.main == null ? "" : one.main.key()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .limit(MOST_FINDINGS)
                .forEach(group -> tellGroup(scope, group, report));
    }

    private static void tellGroup(Scope scope, List<Slow> group, Rule.Report report) {
        Slow slowest = group.getFirst();
        Request request = slowest.request;
        Part main = slowest.main;
        TimeRange window = scope.recordedRange()
                .clamp(group.stream()
                        .map(one -> one.request.range())
                        .reduce(TimeRange::union)
                        .orElseThrow());
        List<Frame> stack =
                main != null && main.longest() instanceof Step step && step.event() instanceof EventRef event
                        ? event.stack()
                        : List.of();
        String cause = main == null
                ? " What it did is not recorded."
                : " The slowest spent " + Units.duration(main.nanos()) + " " + main.doing() + ".";
        List<Hop> path = Hop.pathOf(request);
        String holders = path.stream()
                .skip(1)
                .map(hop -> " " + RequestWording.hop(hop) + ".")
                .collect(Collectors.joining());
        boolean isFirstUse = JvmStart.of(scope.facts()).isWithin(WARM_UP_NANOS, window.endNanos())
                && request.all().stream()
                        .filter(other -> other.endpoint().equals(request.endpoint()))
                        .findFirst()
                        .orElseThrow()
                        .range()
                        .touches(window)
                && window.lengthNanos() < 2 * request.nanos();
        long lost = group.stream()
                .mapToLong(one -> one.request.nanos() - one.usualNanos)
                .sum();
        report.about(new Figures(
                        request.endpoint(),
                        group.size(),
                        request.nanos(),
                        slowest.usualNanos,
                        main == null ? Step.UNKNOWN : main.kind(),
                        main == null ? null : main.site(),
                        request.id()))
                .add(
                        isFirstUse ? Finding.Severity.INFO : Finding.Severity.WARNING,
                        report.options().when(window) + ", " + felt(group) + "." + cause + holders,
                        (isFirstUse
                                        ? "It was the first use of that endpoint, soon after the JVM's start."
                                        : "No other finding accounts for it.")
                                + " The slowest has the id " + request.id() + ".",
                        new Scope(
                                scope.recording(),
                                window,
                                ThreadFilter.of(group.stream().mapToInt(one -> one.request.thread()))),
                        Rule.Loss.of(lost, stack));
    }
}
