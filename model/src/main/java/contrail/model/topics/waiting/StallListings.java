package contrail.model.topics.waiting;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Key;
import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.threads.wording.StallSummary;
import contrail.model.threads.wording.StallWording;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables of stalls and their causes. */
public final class StallListings {
    /** A cause with the stall that it explains. */
    public record CauseRow(Stall stall, Cause cause) {
        /** Null if the waits were only seen at an instant. */
        public @Nullable Long nanos() {
            return stall.hasLength() ? Math.round(cause.share() * stall.stalledNanos()) : null;
        }
    }

    private StallListings() {}

    public static Result result(Query query) {
        Stalls stalls = Stalls.of(query.scope());
        return query.told(
                StallSummary.headline(stalls, query.text()),
                StallSummary.limits(query.scope()),
                Map.of("idleNanos", stalls.idleNanos(), "stalledNanos", stalls.stalledNanos()),
                List.of(stalls(stalls, query.text()), causes(stalls, query.text())));
    }

    public static Listing<Stall> stalls(Stalls stalls, TextOptions options) {
        return stallColumns(stalls.scope(), options).withRows(stalls.all());
    }

    /** The listing without its rows, which costs no analysis. */
    public static Listing<Stall> stallColumns(Scope scope, TextOptions options) {
        return Listing.<Stall>of(
                        "stalls", "Stalls", List.of(), stall -> stall.id().key())
                .comparedBy("stalledNanos", "Stalled time", null)
                .withData("kind", ValueType.TEXT, stall -> stall.kind().toString())
                .with("resource", "Waited for", ValueType.TEXT, stall -> ResourceWording.of(stall.resource()))
                .withData("site", ValueType.TEXT, stall -> Method.qualified(StallWording.site(stall)))
                .withDisplay("In", ValueType.TEXT, stall -> shortName(StallWording.site(stall)))
                .with(
                        "threads",
                        "Threads",
                        ValueType.COUNT,
                        stall -> stall.threads().chosen().count())
                .with("waits", "Waits", ValueType.COUNT, Stall::waits)
                .with(
                        "stalledNanos",
                        "Stalled",
                        ValueType.DURATION,
                        stall -> stall.hasLength() ? stall.stalledNanos() : Column.ABSENT)
                .withDisplay(
                        "Held up by",
                        ValueType.TEXT,
                        stall -> stall.causes().isEmpty()
                                ? ""
                                : stall.mainCause()
                                        .map(cause -> holder(new StallWording(Stalls.of(scope), options), cause))
                                        .orElse("not known"))
                .with(
                        "from",
                        "From",
                        ValueType.TIME,
                        stall -> stall.incident().window().startNanos())
                .with(
                        "to",
                        "To",
                        ValueType.TIME,
                        stall -> stall.incident().window().endNanos())
                .withData("stack", ValueType.TEXT, stall -> Frame.texts(stall.stack()))
                .withData(
                        "causes",
                        ValueType.TEXT,
                        stall -> stall.causes().stream()
                                .map(cause -> cause(Stalls.of(scope), stall, cause))
                                .toList())
                .withData(
                        "caller",
                        ValueType.TEXT,
                        stall -> Method.qualified(stall.place().caller()))
                .withData(
                        "inferredNanos",
                        ValueType.DURATION,
                        stall -> stall.hasLength() ? stall.dumpedNanos() : Column.ABSENT);
    }

    public static Listing<CauseRow> causes(Stalls stalls, TextOptions options) {
        StallWording wording = new StallWording(stalls, options);
        List<CauseRow> rows = stalls.all().stream()
                .flatMap(stall ->
                        stall.causes().stream().filter(Cause::isKnown).map(cause -> new CauseRow(stall, cause)))
                .sorted(Comparator.comparingDouble(row -> -row.cause.share() * row.stall.stalledNanos()))
                .toList();
        return Listing.of(
                        "holders",
                        "Holders",
                        rows,
                        row -> Key.named(
                                row.stall.id().toString(), wording.holder(row.cause), StallWording.doing(row.cause)))
                .with("holder", "Holder", ValueType.TEXT, row -> wording.holder(row.cause))
                .with("doing", "Doing", ValueType.TEXT, row -> StallWording.doing(row.cause))
                .withData("site", ValueType.TEXT, row -> Method.qualified(row.cause.site()))
                .withDisplay("In", ValueType.TEXT, row -> shortName(row.cause.site()))
                .with("nanos", "Held others up", ValueType.DURATION, CauseRow::nanos)
                .with("share", "Share", ValueType.FRACTION, row -> row.cause.share())
                .with("resource", "Of waits for", ValueType.TEXT, row -> ResourceWording.of(row.stall.resource()))
                .with("inferred", "Inferred", ValueType.TEXT, row -> row.cause.isInferred());
    }

    private static Map<String, @Nullable Object> cause(Stalls stalls, Stall stall, Cause cause) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put(
                "thread",
                cause.thread() == 0 ? null : stalls.scope().recording().threadName(cause.thread()));
        values.put("doing", StallWording.doing(cause));
        values.put("site", Method.qualified(cause.holder()));
        values.put("nanos", new CauseRow(stall, cause).nanos());
        values.put("inferred", cause.isInferred());
        values.put("share", cause.share());
        values.put("evidence", StallWording.evidence(cause));
        values.put("stack", Frame.texts(cause.stack()));
        return values;
    }

    private static String holder(StallWording wording, Cause cause) {
        return wording.holder(cause) + (cause.isInferred() ? " (inferred)" : "");
    }

    private static String shortName(@Nullable Method method) {
        return method == null ? "" : method.sourceName();
    }
}
