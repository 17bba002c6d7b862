package contrail.app.cli;

import contrail.app.files.ReportFiles;
import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.views.draw.Palette;
import contrail.views.export.ReportSubject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The report for a ticket. */
@Command(description = "Write a report for a ticket: one HTML file, or Markdown with its images.")
final class ReportCommand extends ExportingCommand {
    @Option(names = "--out", required = true, paramLabel = "X.html|X.md", description = "The file to write.")
    private Path target = Path.of("");

    @CommandLine.Mixin
    private BaselineOptions baseline = new BaselineOptions();

    @Override
    void checkUsage() {
        baseline.checkUsage(this);
        // A forgotten name would otherwise make the first of several recordings the output.
        if (!target.toString().matches("(?is).*\\.html?") && !ReportFiles.isMarkdown(target)) {
            throw usage("--out must end in .html or .md.");
        }
    }

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        Optional<Scope> before = baseline.isGiven() ? baseline.read(this) : Optional.empty();
        if (baseline.isGiven() && before.isEmpty()) {
            return nothingRead();
        }
        List<ReportSubject> subjects = new ArrayList<>();
        for (Workspace workspace : workspaces) {
            subjects.add(subject(workspace, before));
        }
        ReportFiles.write(target, inputs(), subjects, display(Palette.LIGHT));
        return 0;
    }

    private ReportSubject subject(Workspace workspace, Optional<Scope> before) throws IOException {
        Scope scope = scope(workspace);
        Investigations saved = investigations();
        ComparedScopes compared = before.isPresent()
                ? baseline.compare(before.get(), scope, this)
                : saved.compared(workspace, scope)
                        .filter(sides -> !sides.isSame())
                        .orElse(null);
        return new ReportSubject(
                scope, compared, saved.notes(workspace), saved.myCode(workspace).orElse(null));
    }
}
