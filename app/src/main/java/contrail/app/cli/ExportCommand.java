package contrail.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.Workspace;
import contrail.views.draw.Chart;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Palette;
import contrail.views.export.Sheet;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import contrail.views.pages.timeline.TimelineChart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A chart as an image. */
@Command(description = "Save a chart as PNG or SVG.")
final class ExportCommand extends ExportingCommand {
    @Option(
            names = "--view",
            required = true,
            paramLabel = "VIEW",
            completionCandidates = ViewNames.class,
            description = "One of: ${COMPLETION-CANDIDATES}.")
    private String view = "";

    @Option(names = "--out", required = true, paramLabel = "X.png|X.svg", description = "The file to write.")
    private Path target = Path.of("");

    @Option(names = "--width", paramLabel = "N", description = "In pixels (default: 1400).")
    private int width = 1400;

    @Option(names = "--height", paramLabel = "N", description = "In pixels (default: 800).")
    private int height = 800;

    @Option(names = "--theme", paramLabel = "light|dark", description = "Default: light.")
    private Palette theme = Palette.LIGHT;

    @Option(names = "--stacks", description = "In the timeline, unfold the threads into their stacks over time.")
    private boolean withStacks;

    @CommandLine.Mixin
    private BaselineOptions baseline = new BaselineOptions();

    @Override
    void checkUsage() {
        baseline.checkUsage(this);
        if (chartMaker().isEmpty()) {
            throw usage("--view takes one of: " + String.join(", ", Pages.exportable()) + ".");
        } else if (view.equalsIgnoreCase(Page.COMPARE) && !baseline.isGiven() && !hasSavedBaseline()) {
            throw usage("--view compare needs --baseline.");
        } else if (withStacks && !view.equalsIgnoreCase(Page.TIMELINE)) {
            throw usage("--stacks needs --view timeline.");
        } else if (!target.toString().matches("(?is).*\\.(png|svg)")) {
            throw usage("--out must end in .png or .svg.");
        } else if (Math.min(width, height) < Sheet.SMALLEST_SIDE || Math.max(width, height) > Sheet.LARGEST_SIDE) {
            throw usage("--width and --height must be from " + Sheet.SMALLEST_SIDE + " to " + Sheet.LARGEST_SIDE + ".");
        }
    }

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        Workspace largest = largest(workspaces);
        if (workspaces.size() > 1) {
            tell("There are " + workspaces.size()
                    + " recordings. The chart shows the one with most events, from "
                    + largest.combined().name() + ".");
        }
        Scope scope = scope(largest);
        Chart chart = chartMaker().orElseThrow().apply(scope, textOptions());
        if (withStacks && chart instanceof TimelineChart timeline) {
            chart = timeline.withStacks();
        }
        if (baseline.isGiven()) {
            if (!(chart instanceof ComparingChart comparing)) {
                throw usage("--view " + view + " cannot show a baseline.");
            }
            Optional<Scope> before = baseline.read(this);
            if (before.isEmpty()) {
                return nothingRead();
            }
            chart = comparing.against(baseline.compare(before.get(), scope, this));
        } else if (chart instanceof ComparingChart comparing) {
            chart = investigations()
                    .compared(largest, scope)
                    .<Chart>map(comparing::against)
                    .orElse(chart);
        }
        Sheet sheet = new Sheet(chart, display(theme), width, height);
        byte[] image = target.toString().matches("(?is).*svg") ? sheet.svg().getBytes(UTF_8) : sheet.png(1);
        write(target, out -> out.write(image));
        return 0;
    }

    private Optional<BiFunction<Scope, TextOptions, Chart>> chartMaker() {
        return Pages.find(view).flatMap(Page::chart);
    }

    static final class ViewNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Pages.exportable().iterator();
        }
    }
}
