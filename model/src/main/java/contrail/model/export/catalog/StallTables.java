package contrail.model.export.catalog;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.table.Method;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.Summary;
import contrail.model.rules.Finding;
import contrail.model.schema.Listing;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.wording.StallWording;
import contrail.model.topics.waiting.StallListings;
import java.util.List;

/** Stalls, their causes, and findings. */
final class StallTables {
    private StallTables() {}

    static Table<Stall> stalls(Scope scope, TextOptions options) {
        Listing<Stall> listing = StallListings.stallColumns(scope, options);
        return Table.derived(
                        "stalls", "The time that threads lost at each place", () -> Stalls.of(scope).all().stream())
                .withNumber(
                        "stall_id",
                        "1 for the costliest of its recording",
                        stall -> Stalls.of(scope).rankOf(stall))
                .withTime(stall -> stall.incident().window())
                .with(listing, "kind", "monitor, lock, pool, future, class-init, io, sleep, pause or other")
                .with(listing, "resource", "What was waited for")
                .with(listing, "site", "The method that waited")
                .with(listing, "threads", "How many threads waited")
                .with(listing, "waits", "How many waits there were")
                .with(listing, "stalledNanos", "The time lost by all of them")
                .withText(
                        "holder",
                        "The main cause, if one is known",
                        stall -> stall.mainCause()
                                .map(wording(scope, options)::holder)
                                .orElse(null))
                .withFlag(
                        "holder_inferred",
                        "Whether that is deduced",
                        stall -> stall.mainCause().map(Cause::isInferred).orElse(null))
                .withText(
                        "verdict",
                        "The stall in a sentence",
                        stall -> wording(scope, options).verdict(stall))
                .with(listing, "stack", "A waiter's stack, innermost first");
    }

    static Table<StallListings.CauseRow> causes(Scope scope, TextOptions options) {
        return Table.derived(
                        "stall_causes",
                        "Who held the threads of each stall up",
                        () -> Stalls.of(scope).all().stream()
                                .flatMap(stall ->
                                        stall.causes().stream().map(cause -> new StallListings.CauseRow(stall, cause))))
                .withNumber(
                        "stall_id",
                        "The stall, in stalls",
                        row -> Stalls.of(scope).rankOf(row.stall()))
                .withThread(scope.recording(), row -> row.cause().thread())
                .withText(
                        "holder",
                        "The holder in words; null if not known",
                        row -> row.cause().isKnown() ? wording(scope, options).holder(row.cause()) : null)
                .withText("doing", "What it was doing", row -> StallWording.doing(row.cause()))
                .withText(
                        "site",
                        "The method that held on",
                        row -> Method.qualified(row.cause().holder()))
                .withNumber("stalled_nanos", "Its part of the time lost", StallListings.CauseRow::nanos)
                .with(
                        "share",
                        ColumnType.DOUBLE,
                        "The same, where 1 is all",
                        row -> row.cause().share())
                .withFlag(
                        "inferred",
                        "Whether it is deduced, not recorded",
                        row -> row.cause().isInferred())
                .withText(
                        "stack",
                        "The holder's stack, innermost first",
                        row -> Lines.of(row.cause().stack()));
    }

    static Table<Finding> findings(Scope scope, TextOptions options) {
        Listing<Finding> listing = Summary.findings(List.of());
        return Table.derived(
                        "findings",
                        "What the rules find, the most severe first",
                        () -> Findings.of(scope, options).stream())
                .with(listing, "rule", "The rule's id")
                .with(listing, "severity", "info, warning or critical")
                .with(listing, "title", "The finding in short")
                .with(listing, "detail", "The rest of it")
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
                .with(listing, "costNanos", "The thread time lost")
                .with(listing, "advice", "What to change")
                .with(listing, "stack", "Where it happened, innermost first");
    }

    private static StallWording wording(Scope scope, TextOptions options) {
        return new StallWording(Stalls.of(scope), options);
    }
}
