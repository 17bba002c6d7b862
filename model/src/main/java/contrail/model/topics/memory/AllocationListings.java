package contrail.model.topics.memory;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.Link;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of what was allocated, and of what stayed in the heap. */
public final class AllocationListings {
    private AllocationListings() {}

    /** By site and class. */
    public static Listing<Allocations.Share> allocations(Scope scope) {
        Allocations all = Allocations.of(scope);
        Listing<Allocations.Share> listing = Listing.of(
                "allocations",
                "Allocation by site and class",
                all.bySiteAndClass(),
                share -> Key.named(Method.qualified(share.site()), share.className()));
        return withAmounts(withClass(withSite(listing, Allocations.Share::site), Allocations.Share::className), scope);
    }

    public static Listing<Allocations.Share> bySite(Scope scope) {
        Listing<Allocations.Share> listing = Listing.of(
                "allocationsBySite",
                "Allocation by site",
                Allocations.of(scope).bySite(),
                share -> Key.named(Method.qualified(share.site())));
        return withAmounts(withSite(listing, Allocations.Share::site), scope);
    }

    public static Listing<Allocations.Share> byClass(Scope scope) {
        Listing<Allocations.Share> listing = Listing.of(
                "allocationsByClass",
                "Allocation by class",
                Allocations.of(scope).byClass(),
                share -> Key.named(share.className()));
        return withAmounts(listing.with("class", "Class", ValueType.TEXT, Allocations.Share::className), scope);
    }

    public static Listing<Allocations.Share> byThread(Scope scope) {
        Recording recording = scope.recording();
        Listing<Allocations.Share> listing = Listing.of(
                        "allocationsByThread",
                        "Allocation by thread",
                        Allocations.of(scope).byThread(),
                        share -> Key.thread(recording, share.thread()))
                .with(
                        "thread",
                        "Thread",
                        ValueType.TEXT,
                        share -> share.thread() == 0 ? null : recording.threadName(share.thread()));
        return withAmounts(listing, scope);
    }

    public static Listing<Retained> retained(Scope scope) {
        return retainedColumns().withRows(Retained.of(scope));
    }

    public static Listing<Retained> retainedColumns() {
        Listing<Retained> listing = Listing.of(
                "retained",
                "Old objects",
                List.of(),
                group -> Key.named(
                        Method.qualified(group.example().site()),
                        group.example().className(),
                        keeper(group, Link::qualifiedName)));
        return withClass(
                        withSite(listing, group -> group.example().site()),
                        group -> group.example().className())
                .withData("keeper", ValueType.TEXT, group -> keeper(group, Link::qualifiedName))
                .withDisplay("Kept by", ValueType.TEXT, group -> keeper(group, Link::shortName))
                .with("samples", "Samples", ValueType.COUNT, Retained::samples)
                .with("oldestNanos", "Oldest", ValueType.DURATION, Retained::oldestNanos)
                .with("medianAgeNanos", "Median age", ValueType.DURATION, Retained::medianAgeNanos)
                .with("youngestNanos", "Youngest", ValueType.DURATION, Retained::youngestNanos)
                .withData("path", ValueType.TEXT, AllocationListings::path);
    }

    private static <T> Listing<T> withSite(Listing<T> listing, Function<T, @Nullable Method> site) {
        return listing.withData("site", ValueType.TEXT, row -> Method.qualified(site.apply(row)))
                .withDisplay(
                        "Site",
                        ValueType.TEXT,
                        row -> site.apply(row) instanceof Method method ? method.shortName() : null);
    }

    private static <T> Listing<T> withClass(Listing<T> listing, Function<T, @Nullable String> className) {
        return listing.withData("class", ValueType.TEXT, className::apply)
                .withDisplay(
                        "Class",
                        ValueType.TEXT,
                        row -> className.apply(row) instanceof String name ? Names.simple(name) : null);
    }

    private static Listing<Allocations.Share> withAmounts(Listing<Allocations.Share> listing, Scope scope) {
        long total = Allocations.of(scope).totalBytes();
        double seconds = scope.recordedRange().lengthNanos() / 1e9;
        return listing.comparedBy("bytes", "Allocated", Topic.ALLOCATION)
                .with("bytes", "Allocated", ValueType.BYTES, Allocations.Share::bytes)
                .with("share", "Share", ValueType.FRACTION, share -> share.bytes() / (double) total)
                .with(
                        "bytesPerSecond",
                        "Per second",
                        ValueType.BYTES,
                        share -> seconds > 0 ? Math.round(share.bytes() / seconds) : Column.ABSENT)
                .with("samples", "Samples", ValueType.COUNT, Allocations.Share::samples);
    }

    private static @Nullable List<String> path(Retained group) {
        List<Link> path = group.example().path();
        return path.isEmpty() ? null : PathWording.lines(path, true);
    }

    private static @Nullable String keeper(Retained group, Function<Link, String> name) {
        Link keeper = group.example().keeper();
        return keeper == null ? null : name.apply(keeper);
    }
}
