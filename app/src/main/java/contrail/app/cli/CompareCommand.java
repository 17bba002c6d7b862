package contrail.app.cli;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.Workspace;
import contrail.model.data.text.Names;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.Summary;
import contrail.model.diagnosis.compare.CompareListings;
import contrail.model.diagnosis.compare.CompareWording;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Comparison;
import contrail.model.diagnosis.compare.Per;
import contrail.model.rules.Finding;
import contrail.model.schema.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What changed between two recordings, or two ranges of one, for people and for CI. */
@Command(description = "What changed from the first FILE to the second, the largest change first.")
final class CompareCommand extends ListingCommand {
    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "Exit with 1 if something got worse with this severity or more: info, warning or critical.")
    private Finding.@Nullable Severity failOn;

    @Option(
            names = "--per",
            paramLabel = "EVENT",
            description =
                    "second, run, or an event type that counts the work (default: run for two whole runs, else second).")
    private @Nullable String eventType;

    @Option(
            names = "--baseline-from",
            paramLabel = "TIME",
            description = "Start of the baseline's own range. With such a range, one FILE is compared with itself.")
    private @Nullable String baselineFrom;

    @Option(names = "--baseline-to", paramLabel = "TIME", description = "End of the baseline's own range.")
    private @Nullable String baselineTo;

    private List<Recording> baseline = List.of();
    /** Set if an investigation gives the baseline. */
    private @Nullable ComparedScopes saved;

    private boolean met;

    /** The two sides are read apart, so that a dump or a trace on one is not laid over the other. */
    @Override
    List<Recording> load(List<Path> named) throws IOException {
        if (named.size() == 1 && !hasOwnRange() && hasSavedBaseline()) {
            return super.load(named);
        }
        if (named.size() > 2 || (named.size() == 1 && !hasOwnRange())) {
            throw usage("Name two files, BEFORE and AFTER, or one with --baseline-from or --baseline-to.");
        }
        List<Path> before = List.of(named.getFirst());
        if (named.getFirst().equals(named.getLast())) {
            baseline = load(before, null, null);
            return baseline;
        }
        baseline = hasOwnRange() ? load(before, bound(baselineFrom), bound(baselineTo)) : super.load(before);
        return baseline.isEmpty() ? baseline : super.load(List.of(named.getLast()));
    }

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        Workspace workspace = side(workspaces);
        if (baseline.isEmpty()) {
            saved = investigations().compared(workspace, scope(workspace)).orElseThrow();
        }
        super.run(List.of(workspace));
        return gateStatus(failOn != null, met);
    }

    @Override
    List<Result> results(Workspace workspace) {
        Scope before = saved == null ? scopeOfFirstFile() : saved.before();
        Scope after = scope(workspace);
        Per per =
                saved != null && eventType == null ? saved.per() : BaselineOptions.per(eventType, before, after, this);
        Comparison comparison = Comparison.of(before, after, per);
        if (Findings.isEmpty(before) || Findings.isEmpty(after)) {
            loseInput();
        }
        met = failOn != null && comparison.fails(failOn);
        return List.of(result(comparison));
    }

    private Scope scopeOfFirstFile() {
        Workspace earlier = side(arrange(baseline));
        return hasOwnRange()
                ? scope(earlier, earlier.combined(), bound(baselineFrom), bound(baselineTo))
                : scope(earlier);
    }

    /** Which thread of a pool does the work differs from run to run, so a plain name stands for its pool. */
    @Override
    ThreadFilter matching(Recording recording, List<String> globs) {
        return ThreadFilter.matching(
                recording,
                globs.stream()
                        .map(glob -> glob.contains("*") || glob.contains("?") ? glob : Names.pool(glob))
                        .toList());
    }

    private boolean hasOwnRange() {
        return baselineFrom != null || baselineTo != null;
    }

    private Workspace side(List<Workspace> workspaces) {
        Workspace largest = largest(workspaces);
        if (workspaces.size() > 1) {
            tell("Of " + workspaces.size()
                    + " recordings on one side, the one with most events is compared: "
                    + largest.combined().name() + ".");
        }
        return largest;
    }

    private static Result result(Comparison comparison) {
        String headline = CompareWording.lead(comparison);
        List<Finding> findings = comparison.findings();
        List<String> lead = new ArrayList<>(List.of(headline));
        lead.addAll(comparison.warnings());
        findings.stream()
                .filter(finding -> finding.severity() != Finding.Severity.INFO)
                .forEach(finding -> lead.add(String.format("%-9s %s", finding.severity(), finding.detail())));
        Map<String, Object> values = Map.of(
                "headline", headline,
                "notes", comparison.warnings(),
                "enoughData", comparison.enoughData(),
                "per", requireNonNullElse(comparison.per().eventType(), "second"));
        String source = comparison.before().recording().name() + " against "
                + comparison.after().recording().name();
        return new Result(
                source, lead, values, List.of(CompareListings.changes(comparison), Summary.findings(findings)));
    }
}
