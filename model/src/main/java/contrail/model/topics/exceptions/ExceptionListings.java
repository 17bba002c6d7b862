package contrail.model.topics.exceptions;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Key;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tables of exceptions. */
public final class ExceptionListings {
    private ExceptionListings() {}

    public static Listing<Thrown> exceptions(Scope scope) {
        Listing<Thrown> listing = Listing.of(
                        "exceptions",
                        "Exceptions",
                        ThrownExceptions.of(scope).byMessage(),
                        row -> key(row.site(), row.message()))
                .comparedBy("events", "Events", Topic.EXCEPTIONS)
                .withDisplay("Events", ValueType.COUNT, Thrown::events);
        return withSite(
                        withClass(listing, Thrown::site).withData("message", ValueType.TEXT, Thrown::message),
                        Thrown::site)
                .withData("events", ValueType.COUNT, Thrown::events)
                .withData("messages", ValueType.COUNT, Thrown::messages)
                .withData("lowerBound", ValueType.TEXT, Thrown::isSample)
                .withData("from", ValueType.TIME, row -> row.window().startNanos())
                .withData("to", ValueType.TIME, row -> row.window().endNanos())
                .withData("stack", ValueType.TEXT, row -> Frame.texts(row.stack()))
                .withDisplay("Message", ValueType.TEXT, ExceptionListings::message);
    }

    public static Listing<Thrown> classes(Scope scope) {
        return Listing.of(
                        "classes",
                        "By class",
                        ThrownExceptions.of(scope).byClass(),
                        row -> Key.named(row.site().type()))
                .comparedBy("events", "Events", Topic.EXCEPTIONS)
                .with("class", "Class", ValueType.TEXT, row -> row.site().type())
                .with("events", "Events", ValueType.COUNT, Thrown::events)
                .withData("lowerBound", ValueType.TEXT, Thrown::isSample)
                .with("from", "First", ValueType.TIME, row -> row.window().startNanos())
                .with("to", "Last", ValueType.TIME, row -> row.window().endNanos());
    }

    /** Has rows only if the events were off. */
    public static Listing<SampledSite> sampledSites(Scope scope) {
        List<SampledSite> rows =
                scope.facts().coverage(Topic.EXCEPTIONS).recorded() ? List.of() : SampledSite.of(scope);
        Listing<SampledSite> listing = Listing.of(
                        "sampledSites", "Sites in samples (inferred)", rows, row -> key(row.site(), null))
                .withDisplay("Samples", ValueType.COUNT, SampledSite::samples);
        return withSite(withClass(listing, SampledSite::site), SampledSite::site)
                .withData("samples", ValueType.COUNT, SampledSite::samples)
                .withData("stack", ValueType.TEXT, row -> Frame.texts(row.stack()));
    }

    public static Result result(Query query) {
        Scope scope = query.scope();
        String headline = ExceptionWording.headline(scope, query.text());
        List<String> notes = ExceptionWording.notes(scope.facts());
        long thrown = ExceptionRate.of(scope.recording()).countIn(scope.range());
        return query.told(
                headline,
                notes,
                Map.of("thrown", thrown),
                List.of(exceptions(scope), classes(scope), sampledSites(scope), counts(scope)));
    }

    /** The intervals between the JVM's readings that overlap the range. It has no title, so only programs get it. */
    private static Listing<TimeRange> counts(Scope scope) {
        ExceptionRate rate = ExceptionRate.of(scope.recording());
        TimeSeries readings = rate.perSecond();
        List<TimeRange> rows = IntStream.range(1, readings.size())
                .mapToObj(index -> new TimeRange(readings.time(index - 1), readings.time(index)))
                .filter(interval -> scope.range().overlapNanos(interval) > 0)
                .toList();
        return Listing.of("counts", "", rows, row -> new Key.OfTime(row.endNanos()))
                .withData("from", ValueType.TIME, TimeRange::startNanos)
                .withData("to", ValueType.TIME, TimeRange::endNanos)
                .withData("thrown", ValueType.COUNT, rate::countIn);
    }

    private static <T> Listing<T> withClass(Listing<T> listing, Function<T, ThrowSite> site) {
        return listing.withData("class", ValueType.TEXT, row -> site.apply(row).type())
                .withDisplay(
                        "Class",
                        ValueType.TEXT,
                        row -> ExceptionWording.className(site.apply(row).type()));
    }

    private static <T> Listing<T> withSite(Listing<T> listing, Function<T, ThrowSite> site) {
        return listing.withData(
                        "site",
                        ValueType.TEXT,
                        row -> Method.qualified(site.apply(row).method()))
                .withData(
                        "caller",
                        ValueType.TEXT,
                        row -> Method.qualified(site.apply(row).caller()))
                .withDisplay(
                        "Thrown in",
                        ValueType.TEXT,
                        row -> brief(site.apply(row).method(), "not recorded"))
                .withDisplay(
                        "Own code", ValueType.TEXT, row -> brief(site.apply(row).caller(), ""));
    }

    /** The remark comes first, because a mask hides all that follows a secret. */
    private static String message(Thrown row) {
        String message = Objects.requireNonNullElse(row.message(), "");
        return row.messages() > 1 ? "(" + Units.count(row.messages()) + " variants) " + message : message;
    }

    private static Key key(ThrowSite site, @Nullable String message) {
        return Key.named(site.type(), Method.qualified(site.method()), Method.qualified(site.caller()), message);
    }

    private static String brief(@Nullable Method method, String ifUnknown) {
        return method == null ? ifUnknown : method.sourceName();
    }
}
