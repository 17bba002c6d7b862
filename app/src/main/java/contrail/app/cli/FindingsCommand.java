package contrail.app.cli;

import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.OtherJvmRules;
import contrail.model.diagnosis.Summary;
import contrail.model.diagnosis.TimeSpent;
import contrail.model.rules.Finding;
import contrail.model.schema.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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

    private final Set<List<Object>> toldWithCaller = new HashSet<>();
    private boolean met;

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        super.run(OtherJvmRules.causeFirst(workspaces, textOptions()));
        return gateStatus(failOn != null, met);
    }

    @Override
    List<Result> results(Workspace workspace) {
        Scope scope = scope(workspace);
        List<Finding> all = Findings.of(scope, textOptions());
        List<Finding> findings = all.stream()
                .filter(finding ->
                        !toldWithCaller.contains(List.of(scope.recording().name(), finding.subject())))
                .toList();
        for (Finding finding : all) {
            if (finding.facts() instanceof OtherJvmRules.Figures joint) {
                toldWithCaller.add(List.of(joint.jvm(), joint.cause().subject()));
            }
        }
        Optional<String> first =
                all.stream().filter(Finding::recorded).findFirst().map(Finding::title);
        met |= findings.stream()
                .anyMatch(finding -> failOn != null
                        && finding.recorded()
                        && finding.severity().compareTo(failOn) >= 0);
        Optional<String> opening = first.isPresent()
                ? Optional.of("Its finding is told above, with its caller.").filter(_ -> findings.size() < all.size())
                : Optional.of(Findings.withoutFinding(scope));
        List<String> lead = Stream.concat(
                        opening.stream(),
                        findings.stream()
                                .flatMap(finding -> Stream.of(
                                        String.format("%-9s %s", finding.severity(), finding.title()),
                                        " ".repeat(10) + finding.explanation())))
                .collect(Collectors.toCollection(ArrayList::new));
        List<String> overview = TimeSpent.of(scope);
        if (!overview.isEmpty()) {
            lead.add("Where the time went: " + String.join(" ", overview));
        }
        return List.of(new Result(
                workspace.combined().name(),
                lead,
                Map.of(
                        "verdict",
                        first.orElseGet(() -> Findings.withoutFinding(scope)),
                        "overview",
                        String.join(" ", overview)),
                List.of(Summary.findings(findings))));
    }
}
