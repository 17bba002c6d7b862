package contrail.model.topics.memory;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a scope's threads allocated, estimated from samples. Each list has the largest share first.
 *
 * @param bySiteAndClass a share for each class that each site allocated
 */
public record Allocations(
        long totalBytes, List<Share> bySiteAndClass, List<Share> bySite, List<Share> byClass, List<Share> byThread) {

    /**
     * The samples that have something in common.
     *
     * @param example the heaviest of them. Of its site, class and thread, only what they have in common is theirs
     */
    public record Share(@Nullable Method site, @Nullable String className, long bytes, int samples, EventRef example) {
        public int thread() {
            return example.thread();
        }
    }

    private record SiteAndClass(
            @Nullable Method site, @Nullable String className) {}

    /** Linear in the samples of the scope, and computed once for it. */
    public static Allocations of(Scope scope) {
        return scope.cached(Allocations.class, Allocations::add);
    }

    public double shareOf(Share share) {
        return share.bytes / (double) totalBytes;
    }

    private static Allocations add(Scope scope) {
        AllocationSites sites = AllocationSites.of(scope.recording());
        List<Sum> byStack = new ArrayList<>();
        Map<Integer, Sum> byThread = new LinkedHashMap<>();
        for (Samples samples : scope.facts().samples(Samples.Kind.ALLOCATION)) {
            EventTable table = samples.table();
            Column classes = table.column("objectClass", Field.Type.TEXT);
            Map<Long, Sum> sums = new LinkedHashMap<>();
            scope.forEachRow(table, row -> {
                long stackAndClass = ((long) table.stack(row) << Integer.SIZE) | classes.getInt(row);
                long bytes = samples.weight().get(row);
                sums.computeIfAbsent(stackAndClass, _ -> new Sum(table, row)).add(table, row, bytes);
                byThread.computeIfAbsent(table.thread(row), _ -> new Sum(table, row))
                        .add(table, row, bytes);
            });
            byStack.addAll(sums.values());
        }
        List<Share> stacks = byStack.stream().map(sum -> sum.share(sites)).toList();
        return new Allocations(
                stacks.stream().mapToLong(Share::bytes).sum(),
                grouped(stacks, share -> new SiteAndClass(share.site, share.className)),
                grouped(stacks, share -> new SiteAndClass(share.site, null)),
                grouped(stacks, share -> new SiteAndClass(null, share.className)),
                largestFirst(byThread.values().stream().map(sum -> sum.share(sites))));
    }

    private static List<Share> grouped(List<Share> stacks, Function<Share, SiteAndClass> key) {
        Map<SiteAndClass, Share> groups = new LinkedHashMap<>();
        for (Share share : largestFirst(stacks.stream())) {
            groups.merge(
                    key.apply(share),
                    share,
                    (larger, next) -> new Share(
                            larger.site,
                            larger.className,
                            larger.bytes + next.bytes,
                            larger.samples + next.samples,
                            larger.example));
        }
        return largestFirst(groups.values().stream());
    }

    private static List<Share> largestFirst(Stream<Share> shares) {
        return shares.sorted(Comparator.comparingLong(Share::bytes).reversed()).toList();
    }

    private static final class Sum {
        private EventRef heaviest;
        private long heaviestBytes;
        private long bytes;
        private int samples;

        Sum(EventTable table, int row) {
            heaviest = new EventRef(table, row);
        }

        void add(EventTable table, int row, long weight) {
            bytes += weight;
            samples++;
            if (weight > heaviestBytes) {
                heaviestBytes = weight;
                heaviest = new EventRef(table, row);
            }
        }

        Share share(AllocationSites sites) {
            Cancellation.check();
            EventTable table = heaviest.table();
            int row = heaviest.row();
            return new Share(sites.site(table, row), table.text("objectClass", row), bytes, samples, heaviest);
        }
    }
}
