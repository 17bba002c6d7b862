package contrail.app.cli;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.table.EventTable;
import contrail.views.draw.Palette;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import contrail.views.overview.Summary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** Each recording by itself, also where a trace shares a time axis with a flight recording. */
@Command(description = "What each recording is, and how many events of each type it holds.")
final class SummaryCommand extends ListingCommand {
    /** The key of the table that JSON gives inside each recording instead. */
    static final String COUNTS = "eventCounts";

    @Override
    List<Result> results(Workspace workspace) {
        return workspace.parts().stream()
                .map(part -> summarise(scope(workspace, part), workspace))
                .toList();
    }

    private Result summarise(Scope scope, Workspace workspace) {
        Recording recording = scope.recording();
        boolean dateInferred = workspace.logs().stream()
                .anyMatch(log -> log.recording().name().equals(recording.name())
                        && log.alignment().isInferred());
        Map<String, Long> counts = new LinkedHashMap<>();
        recording.tables().stream()
                .map(table -> Map.entry(table.type().name(), count(scope, table)))
                .filter(entry -> entry.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEach(entry -> counts.put(entry.getKey(), entry.getValue()));
        long events = counts.values().stream().mapToLong(Long::longValue).sum();
        Listing<Recording> facts = Listing.of("recordings", "", List.of(recording))
                .with("source", "", Cell.TEXT, Recording::name)
                .with("vm", "", Cell.TEXT, _ -> recording.origin().vm())
                .with("start", "", Cell.TIME, _ -> recording.span().startNanos())
                .with("dateInferred", "", Cell.TEXT, _ -> dateInferred)
                .with("durationNanos", "", Cell.DURATION, _ -> recording.span().lengthNanos())
                .with("events", "", Cell.COUNT, _ -> events)
                .with("threads", "", Cell.COUNT, _ -> scope.threadIds().count())
                .with("notes", "", Cell.TEXT, _ -> recording.origin().notes());
        return new Result(
                recording.name(),
                Summary.facts(recording, look(Palette.LIGHT)).entrySet().stream()
                        .map(fact -> fact.getKey() + ": " + fact.getValue())
                        .toList(),
                Map.of(),
                List.of(
                        wantsEverything() ? facts.with(COUNTS, "", Cell.TEXT, _ -> counts) : facts,
                        Listing.of(COUNTS, "Events", List.copyOf(counts.keySet()))
                                .with("type", "Type", Cell.TEXT, type -> type)
                                .with("events", "Count", Cell.COUNT, counts::get)));
    }

    private static long count(Scope scope, EventTable table) {
        if (scope.isWholeTime() && scope.threads().isAll()) {
            return table.size();
        }
        long[] count = {0};
        scope.forEachRow(table, _ -> count[0]++);
        return count[0];
    }
}
