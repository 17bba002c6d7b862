package contrail.app.cli;

import contrail.model.Workspace;
import contrail.model.findings.Finding;
import contrail.model.findings.Findings;
import contrail.model.listing.Result;
import contrail.model.results.Summary;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The rules, for people and for CI. */
@Command(description = "What the rules find, the most severe first.")
final class FindingsCommand extends ListingCommand {
    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "Exit with 1 if a finding is this severe or worse: info, warning or critical.")
    private Finding.@Nullable Severity failOn;

    private boolean met;

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        super.run(workspaces);
        return met ? ContrailCommand.FINDING_MET : 0;
    }

    @Override
    List<Result> results(Workspace workspace) {
        List<Finding> findings = Findings.of(scope(workspace), textOptions());
        met |= findings.stream()
                .anyMatch(finding -> failOn != null
                        && finding.recorded()
                        && finding.severity().compareTo(failOn) >= 0);
        List<String> lead = Stream.concat(
                        findings.stream().anyMatch(Finding::recorded) ? Stream.empty() : Stream.of(Summary.NO_FINDINGS),
                        findings.stream()
                                .flatMap(finding -> Stream.of(
                                        String.format("%-9s %s", finding.severity(), finding.title()),
                                        " ".repeat(10) + finding.detail())))
                .toList();
        return List.of(new Result(workspace.combined().name(), lead, Map.of(), List.of(Summary.findings(findings))));
    }
}
