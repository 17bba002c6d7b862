package contrail.app.cli;

import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.Summary;
import contrail.model.rules.Finding;
import contrail.model.schema.Result;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        return gateStatus(failOn != null, met);
    }

    @Override
    List<Result> results(Workspace workspace) {
        Scope scope = scope(workspace);
        List<Finding> findings = Findings.of(scope, textOptions());
        Optional<String> first =
                findings.stream().filter(Finding::recorded).findFirst().map(Finding::title);
        met |= findings.stream()
                .anyMatch(finding -> failOn != null
                        && finding.recorded()
                        && finding.severity().compareTo(failOn) >= 0);
        List<String> lead = Stream.concat(
                        first.isPresent() ? Stream.empty() : Stream.of(Findings.withoutFinding(scope)),
                        findings.stream()
                                .flatMap(finding -> Stream.of(
                                        String.format("%-9s %s", finding.severity(), finding.title()),
                                        " ".repeat(10) + finding.explanation())))
                .toList();
        return List.of(new Result(
                workspace.combined().name(),
                lead,
                Map.of("verdict", first.orElseGet(() -> Findings.withoutFinding(scope))),
                List.of(Summary.findings(findings))));
    }
}
