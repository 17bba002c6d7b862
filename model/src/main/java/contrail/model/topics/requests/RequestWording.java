package contrail.model.topics.requests;

import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts requests into sentences. */
public final class RequestWording {
    private static final int MOST_PARTS = 8;

    private RequestWording() {}

    public static String headline(Scope scope, Requests all) {
        if (all.in(scope).isEmpty()) {
            return all.isEmpty()
                    ? "No requests are recorded, and no pool of threads shows any."
                    : "No request lies in this selection.";
        }
        Endpoint whole = new Endpoint("", all.in(scope));
        Request slowest = whole.requests().getFirst();
        return Units.count(whole.requests().size(), noun(all)) + (all.areInferred() ? " (inferred)" : "")
                + " typically took " + Units.duration(whole.percentileNanos(50)) + ". The slowest, "
                + place(slowest.all(), slowest.endpoint()) + ", took " + length(slowest)
                + Part.main(slowest)
                        .map(part -> ", with " + Units.duration(part.nanos()) + " " + part.doing())
                        .orElse("")
                + ".";
    }

    public static List<String> notes(Requests all) {
        if (all.isEmpty()) {
            return List.of(
                    "An event with a @Contextual field marks requests. On JDK 25, so does -XX:StartFlightRecording:method-trace=com.example.Handler::handle.");
        } else if (!all.areInferred()) {
            return List.of("They are the events of " + String.join(" and ", all.types())
                    + ". A request that was still going at the end has none.");
        }
        long threshold = all.recording().facts().coverage(Topic.PARKS).thresholdNanos();
        return Stream.of(
                        "A request is taken to be what a worker did between two waits for work, so time in a queue before that is not in it.",
                        all.areServed() ? "" : "No stack shows a known server, so these may be any pool's tasks.",
                        threshold <= 0
                                ? ""
                                : "Waits under " + Units.duration(threshold)
                                        + " have no event. Fast requests may be missing, joined or unnamed, so counts are lower bounds and an endpoint's p50 leans to its slow ones.")
                .filter(note -> !note.isEmpty())
                .toList();
    }

    /** A sentence on the request, a line for each of its parts, and one for each thread that it waited for. */
    public static List<String> path(Request request) {
        List<String> lines = new ArrayList<>(List.of(title(request)));
        List<Part> parts = Part.of(request);
        parts.stream().limit(MOST_PARTS).forEach(part -> lines.add(Units.duration(part.nanos()) + " " + part.doing()));
        if (parts.size() > MOST_PARTS) {
            lines.add(Units.duration(parts.stream()
                            .skip(MOST_PARTS)
                            .mapToLong(Part::nanos)
                            .sum()) + " in " + Units.count(parts.size() - MOST_PARTS, "smaller part"));
        }
        Hop.pathOf(request).stream().skip(1).forEach(hop -> lines.add(hop(hop)));
        return lines;
    }

    public static String title(Request request) {
        return "Request " + request.id() + " " + place(request.all(), request.endpoint()) + " took " + length(request)
                + (request.all().areInferred() ? " (inferred)" : "") + ", on "
                + request.recording().maskedThreadName(request.thread()) + ".";
    }

    public static String hop(Hop hop) {
        return hop.role() + ": " + hop.recording().maskedThreadName(hop.thread())
                + hop.longest().map(step -> ", " + step.doing()).orElse("");
    }

    /** As in "38 requests to /checkout took up to 6.00 s, against 2.10 ms usually". They are given slowest first. */
    static String felt(List<Request> slow, long usualNanos) {
        Requests all = slow.getFirst().all();
        Map<String, Long> counts = slow.stream()
                .collect(Collectors.groupingBy(Request::endpoint, LinkedHashMap::new, Collectors.counting()));
        Map.Entry<String, Long> most = Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
        String where = counts.size() == 1
                ? " " + place(all, most.getKey())
                : ", " + Units.count(most.getValue()) + " of them " + place(all, most.getKey()) + ",";
        boolean isBound = slow.getFirst().isLowerBound();
        String length = (slow.size() > 1 ? " took up to " : " took ") + length(slow.getFirst());
        if (slow.size() > 1 && isBound) {
            length = " were slow, one for " + length(slow.getFirst());
        }
        return Units.count(slow.size(), noun(all))
                + where
                + length
                + (usualNanos > 0 ? ", against " + Units.duration(usualNanos) + " usually" : "")
                + (all.areInferred() ? " (inferred)" : "");
    }

    private static String noun(Requests all) {
        if (all.areServed()) {
            return "request";
        }
        return all.areInferred() ? "task" : "call";
    }

    private static String place(Requests all, String endpoint) {
        return (all.areInferred() ? "in " : "to ") + Names.cut(endpoint);
    }

    private static String length(Request request) {
        return (request.isLowerBound() ? "at least " : "") + Units.duration(request.nanos());
    }
}
