package contrail.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.model.Workspace;
import contrail.views.draw.Palette;
import contrail.views.export.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The HTML report. */
@Command(description = "Write one self-contained HTML file for a ticket.")
final class ReportCommand extends ReadingCommand {
    @Option(names = "--out", required = true, paramLabel = "X.html", description = "The file to write.")
    private Path target = Path.of("");

    @Override
    void checkUsage() {
        // A forgotten name would otherwise make the first of several recordings the output.
        if (!target.toString().matches("(?is).*\\.html?")) {
            throw usage("--out must end in .html.");
        }
    }

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        write(
                target,
                Report.of(workspaces.stream().map(this::scope).toList(), display(Palette.LIGHT))
                        .getBytes(UTF_8));
        return 0;
    }
}
