package contrail.model.topics.requests;

import contrail.model.Scope;
import contrail.model.data.table.Column;
import contrail.model.data.table.Rows;
import contrail.model.data.text.Units;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The requests of one name.
 *
 * @param requests the slowest first
 */
public record Endpoint(String name, List<Request> requests) {
    private static final int MOST_LOOKED_AT = 30;
    private static final int SLOW_FACTOR = 3;
    private static final long LEAST_EXCESS_NANOS = 20_000_000;

    /** Those with the slowest request first. */
    public static List<Endpoint> in(Scope scope, Requests all) {
        return scope.cached(Endpoint.class, all, _ -> {
            Column names = all.table().column(Requests.ENDPOINT);
            Int2ObjectLinkedOpenHashMap<IntArrayList> byName = new Int2ObjectLinkedOpenHashMap<>();
            for (Request request : all.in(scope)) {
                byName.computeIfAbsent(names.getInt(request.row()), (int _) -> new IntArrayList())
                        .add(request.row());
            }
            return byName.values().stream()
                    .map(rows -> new Endpoint(
                            new Request(all, rows.getInt(0)).endpoint(),
                            Rows.of(rows.size(), i -> new Request(all, rows.getInt(i)))))
                    .toList();
        });
    }

    /** By nearest rank. */
    public long percentileNanos(int percent) {
        return requests.get(requests.size() - Math.toIntExact(Math.ceilDiv((long) percent * requests.size(), 100)))
                .nanos();
    }

    /** What its slowest requests did for longer than its fastest half, in words; empty if none stands out. */
    public String difference() {
        List<Request> typical = requests
                .subList(Math.max(requests.size() / 2, requests.size() * 3 / 4 - MOST_LOOKED_AT / 2), requests.size())
                .stream()
                .limit(MOST_LOOKED_AT)
                .toList();
        long least = Math.max(
                SLOW_FACTOR * typical.getFirst().nanos(), typical.getFirst().nanos() + LEAST_EXCESS_NANOS);
        List<Request> slow = requests.stream()
                .limit(MOST_LOOKED_AT)
                .filter(request -> request.nanos() >= least
                        && SLOW_FACTOR * request.nanos() >= requests.getFirst().nanos())
                .toList();
        Map<Object, Part> usual = meanParts(typical);
        return meanParts(slow).values().stream()
                .map(part -> new Part(
                        part.kind(),
                        part.nanos() - (usual.get(part.key()) instanceof Part other ? other.nanos() : 0),
                        part.longest()))
                .max(Comparator.comparingLong(Part::nanos))
                .map(part -> Units.duration(part.nanos()) + " more " + part.doing())
                .orElse("");
    }

    private static Map<Object, Part> meanParts(List<Request> some) {
        Map<Object, Part> parts = new LinkedHashMap<>();
        some.forEach(request -> Part.of(request).forEach(part -> parts.merge(part.key(), part, Part::plus)));
        parts.replaceAll((_, part) -> new Part(part.kind(), part.nanos() / some.size(), part.longest()));
        return parts;
    }
}
