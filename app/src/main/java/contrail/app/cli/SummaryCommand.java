package contrail.app.cli;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.data.Key;
import contrail.model.data.facts.Throttled;
import contrail.model.data.table.EventTable;
import contrail.model.diagnosis.BundleListings;
import contrail.model.diagnosis.Summary;
import contrail.model.schema.Listing;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import contrail.model.threads.wording.ThrottleWording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

/** Each recording by itself, also where a trace shares a time axis with a flight recording. */
@Command(description = "What each recording is, and how many events of each type it holds.")
final class SummaryCommand extends ListingCommand {
    private static final String COUNTS = "eventCounts";

    private boolean listedFiles;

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
        Listing<Recording> facts = Listing.of("recordings", "", List.of(recording), row -> Key.named(row.name()))
                .withData("source", ValueType.TEXT, Recording::name)
                .withData("vm", ValueType.TEXT, _ -> recording.origin().vm())
                .withData("start", ValueType.TIME, _ -> recording.span().startNanos())
                .withData("dateInferred", ValueType.TEXT, _ -> dateInferred)
                .withData(
                        "durationNanos",
                        ValueType.DURATION,
                        _ -> recording.span().lengthNanos())
                .withData("events", ValueType.COUNT, _ -> events)
                .withData("threads", ValueType.COUNT, _ -> scope.threadIds().count())
                .withData("notes", ValueType.TEXT, _ -> notes(recording));
        Listing<String> countsByType = Listing.of(
                        COUNTS, "Events", List.copyOf(counts.keySet()), type -> Key.named(type))
                .with("type", "Type", ValueType.TEXT, type -> type)
                .with("events", "Count", ValueType.COUNT, counts::get);
        List<Listing<?>> listings = new ArrayList<>();
        listings.add(wantsEverything() ? facts.withData(COUNTS, ValueType.TEXT, _ -> counts) : facts);
        // Whole JSON has the counts inside each recording.
        if (!wantsWholeJson()) {
            listings.add(countsByType);
        }
        // The files are of the whole command, so they stand once. One file that was read whole needs no table.
        boolean isPlain = inputFiles().size() == 1 && inputFiles().getFirst().reason() == null;
        if (wantsEverything() || !(listedFiles || isPlain)) {
            listings.add(BundleListings.files(listedFiles ? List.of() : inputFiles()));
        }
        listedFiles = true;
        List<String> lead = new ArrayList<>();
        Summary.facts(recording, textOptions()).forEach((name, value) -> lead.add(name + ": " + value));
        return new Result(recording.name(), lead, Map.of(), listings);
    }

    private static List<String> notes(Recording recording) {
        List<String> notes = new ArrayList<>(recording.origin().notes());
        notes.addAll(ThrottleWording.notes(recording.facts().all(Throttled.class)));
        return notes;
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
