package contrail.model.catalog;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.findings.Finding;
import contrail.model.findings.Findings;
import contrail.model.stalls.Cause;
import contrail.model.stalls.Stall;
import contrail.model.stalls.Stalls;
import contrail.model.table.Method;
import contrail.model.wording.ResourceWording;
import contrail.model.wording.StallWording;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stalls, their causes, and findings. */
final class StallTables {
    /** A stall with its place in the ranking, counted from 1. */
    record Ranked(int id, Stall stall, StallWording wording) {}

    record Caused(Ranked of, Cause cause) {}

    private StallTables() {}

    static Table<Ranked> stalls(Scope scope, TextOptions options) {
        return Table.derived("stalls", "The time that threads lost at each place", () -> ranked(scope, options))
                .withNumber("stall_id", "1 for the costliest of its recording", Ranked::id)
                .withTime(row -> row.stall.incident().window())
                .withText(
                        "kind",
                        "monitor, lock, pool, future, class-init, io, sleep, pause or other",
                        row -> row.stall.kind().toString())
                .withText("resource", "What was waited for", row -> ResourceWording.of(row.stall.resource()))
                .withText("site", "The method that waited", row -> qualified(StallWording.site(row.stall)))
                .withNumber(
                        "threads",
                        "How many threads waited",
                        row -> row.stall.threads().chosen().count())
                .withNumber("waits", "How many waits there were", row -> row.stall.waits())
                .withNumber("stalled_nanos", "The time lost by all of them", row -> share(row.stall, 1))
                .withText(
                        "holder",
                        "The main cause, if one is known",
                        row -> row.stall.mainCause().map(row.wording::holder).orElse(null))
                .withFlag(
                        "holder_inferred",
                        "Whether that is deduced",
                        row -> row.stall.mainCause().map(Cause::isInferred).orElse(null))
                .withText("verdict", "The stall in a sentence", row -> row.wording.verdict(row.stall))
                .withText("stack", "A waiter's stack, innermost first", row -> StackTables.text(row.stall.stack()));
    }

    static Table<Caused> causes(Scope scope, TextOptions options) {
        return Table.derived(
                        "stall_causes",
                        "Who held the threads of each stall up",
                        () -> ranked(scope, options).flatMap(StallTables::causesOf))
                .withNumber("stall_id", "The stall, in stalls", row -> row.of.id)
                .withThread(scope.recording(), row -> row.cause.thread())
                .withText(
                        "holder",
                        "The holder in words; null if not known",
                        row -> row.cause.isKnown() ? row.of.wording.holder(row.cause) : null)
                .withText("doing", "What it was doing", row -> StallWording.doing(row.cause))
                .withText("site", "The method that held on", row -> qualified(row.cause.holder()))
                .withNumber("stalled_nanos", "Its part of the time lost", row -> share(row.of.stall, row.cause.share()))
                .with("share", ColumnType.DOUBLE, "The same, where 1 is all", row -> row.cause.share())
                .withFlag("inferred", "Whether it is deduced, not recorded", row -> row.cause.isInferred())
                .withText("stack", "The holder's stack, innermost first", row -> StackTables.text(row.cause.stack()));
    }

    static Table<Finding> findings(Scope scope, TextOptions options) {
        return Table.derived(
                        "findings",
                        "What the rules find, the most severe first",
                        () -> Findings.of(scope, options).stream())
                .withText("rule", "The rule's id", Finding::rule)
                .withText(
                        "severity",
                        "info, warning or critical",
                        row -> row.severity().toString())
                .withText("title", "The finding in short", Finding::title)
                .withText("detail", "The rest of it", Finding::detail)
                .withFlag("recorded", "False if the rule lacked its data", Finding::recorded)
                .with(
                        "start",
                        ColumnType.TIMESTAMPTZ,
                        "When its evidence begins",
                        row -> row.recorded() ? row.evidence().recordedRange().startNanos() : null)
                .withNumber(
                        "duration_nanos",
                        "How long that lasts",
                        row -> row.recorded() ? row.evidence().recordedRange().lengthNanos() : null)
                .withNumber("cost_nanos", "The thread time lost", row -> row.costNanos() > 0 ? row.costNanos() : null)
                .withText("stack", "Where it happened, innermost first", row -> StackTables.text(row.stack()));
    }

    static @Nullable String qualified(@Nullable Method method) {
        return method == null ? null : method.qualifiedName();
    }

    private static Stream<Ranked> ranked(Scope scope, TextOptions options) {
        Stalls stalls = Stalls.of(scope);
        StallWording wording = new StallWording(stalls, options);
        return IntStream.range(0, stalls.all().size())
                .mapToObj(index -> new Ranked(index + 1, stalls.all().get(index), wording));
    }

    private static Stream<Caused> causesOf(Ranked stall) {
        return stall.stall.causes().stream().map(cause -> new Caused(stall, cause));
    }

    private static @Nullable Long share(Stall stall, double share) {
        if (!stall.hasLength()) {
            return null;
        }
        return share == 1 ? stall.stalledNanos() : Math.round(share * stall.stalledNanos());
    }
}
