package contrail.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.results.ComparedScopes;
import contrail.views.draw.Palette;
import contrail.views.export.Report;
import contrail.views.export.ReportSubject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The HTML report. */
@Command(description = "Write one self-contained HTML file for a ticket.")
final class ReportCommand extends ReadingCommand {
    @Option(names = "--out", required = true, paramLabel = "X.html", description = "The file to write.")
    private Path target = Path.of("");

    @CommandLine.Mixin
    private BaselineOptions baseline = new BaselineOptions();

    @Override
    void checkUsage() {
        baseline.checkUsage(this);
        // A forgotten name would otherwise make the first of several recordings the output.
        if (!target.toString().matches("(?is).*\\.html?")) {
            throw usage("--out must end in .html.");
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
        write(target, Report.html(subjects, display(Palette.LIGHT)).getBytes(UTF_8));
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
