package contrail.model.topics.requests;

import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of endpoints and of requests. */
public final class RequestListings {
    /** Only so many endpoints are searched for what their slow requests did. */
    private static final int MOST_EXPLAINED = 100;

    private RequestListings() {}

    public static Listing<Endpoint> endpoints(Scope scope, Requests all) {
        List<Endpoint> endpoints = Endpoint.in(scope, all);
        Map<String, String> differences = endpoints.stream()
                .limit(MOST_EXPLAINED)
                .collect(Collectors.toMap(Endpoint::name, Endpoint::difference));
        return Listing.of("endpoints", "Endpoints", endpoints, endpoint -> Key.named(endpoint.name()))
                .with("name", "Endpoint", ValueType.TEXT, Endpoint::name)
                .with(
                        "requests",
                        "Requests",
                        ValueType.COUNT,
                        endpoint -> endpoint.requests().size())
                .with("p50Nanos", "p50", ValueType.DURATION, endpoint -> endpoint.percentileNanos(50))
                .with("p99Nanos", "p99", ValueType.DURATION, endpoint -> endpoint.percentileNanos(99))
                .with("maxNanos", "Max", ValueType.DURATION, endpoint -> endpoint.percentileNanos(100))
                .withData("inferred", ValueType.TEXT, _ -> all.areInferred())
                .with(
                        "difference",
                        "Beyond the typical, the slowest spent",
                        ValueType.TEXT,
                        endpoint -> differences.getOrDefault(endpoint.name(), ""));
    }

    public static Listing<Request> requests(List<Request> requests) {
        return Listing.of(
                        "requests",
                        "Requests, slowest first",
                        requests,
                        request -> Key.event(request.recording(), request.event()))
                .with("id", "Id", ValueType.TEXT, Request::id)
                .with("endpoint", "Endpoint", ValueType.TEXT, Request::endpoint)
                .with(
                        "thread",
                        "Thread",
                        ValueType.TEXT,
                        request -> request.recording().threadName(request.thread()))
                .with(
                        "start",
                        "Start",
                        ValueType.TIME,
                        request -> request.range().startNanos())
                .with("durationNanos", "Length", ValueType.DURATION, Request::nanos)
                .withData("inferred", ValueType.TEXT, request -> request.all().areInferred())
                .withData("lowerBound", ValueType.TEXT, Request::isLowerBound)
                .withDisplay(
                        "Mostly",
                        ValueType.TEXT,
                        request -> Part.main(request).map(Part::doing).orElse(""))
                .withData(
                        "parts",
                        ValueType.TEXT,
                        request -> Part.of(request).stream()
                                .map(part -> members(request, part))
                                .toList());
    }

    private static Map<String, @Nullable Object> members(Request request, Part part) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put("kind", part.kind());
        members.put("nanos", part.nanos());
        members.put("site", Method.qualified(part.site()));
        members.put("holder", holder(request, part));
        return members;
    }

    private static @Nullable String holder(Request request, Part part) {
        return Optional.ofNullable(part.longest())
                .flatMap(step -> step.holder(request.recording()))
                .filter(edge -> edge.holder() != 0)
                .map(edge -> request.recording().threadName(edge.holder()))
                .orElse(null);
    }

    public static Result result(Query query) {
        return result(query, Requests.of(query.scope().recording()), Integer.MAX_VALUE);
    }

    /** Lists only the slowest so many requests. */
    public static Result result(Query query, Requests all, int most) {
        List<Request> requests = all.in(query.scope());
        List<String> notes = new ArrayList<>(RequestWording.notes(all));
        if (requests.size() > most) {
            notes.add("The slowest " + Units.count(most) + " are listed; --table requests gives all.");
        }
        return query.told(
                RequestWording.headline(query.scope(), all),
                notes,
                Map.of(),
                List.of(endpoints(query.scope(), all), requests(requests.subList(0, Math.min(most, requests.size())))));
    }

    /** The chosen requests, under the path of the slowest. */
    public static Result chosen(Query query, Requests all, List<Request> chosen) {
        List<String> path = chosen.stream()
                .limit(1)
                .flatMap(request -> RequestWording.path(request).stream())
                .toList();
        List<Endpoint> theirs = Endpoint.in(query.scope(), all).stream()
                .filter(endpoint ->
                        chosen.stream().anyMatch(request -> request.endpoint().equals(endpoint.name())))
                .toList();
        return query.told(
                path.isEmpty() ? "No request has that id." : path.getFirst(),
                path.stream().skip(1).toList(),
                Map.of(),
                List.of(endpoints(query.scope(), all).withRows(theirs), requests(chosen)));
    }
}
