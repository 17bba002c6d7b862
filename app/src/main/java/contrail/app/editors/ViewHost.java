package contrail.app.editors;

import static java.util.Objects.requireNonNullElse;

import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.app.shell.FileSaver;
import contrail.importers.SourceLines;
import contrail.importers.files.Failures;
import contrail.model.Recording;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Field;
import contrail.model.rules.Finding;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.QueryHistory;
import contrail.views.kit.Sources;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.pages.Pages;
import contrail.views.pages.flame.FlameView;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Does for the views of one recording what only the window can do. */
final class ViewHost implements ViewContext.Host {
    private static final int LINES_AROUND = 3;

    private final OpenRecording open;
    private final Recordings recordings;
    private final FileSaver saver;
    private final Sources sources;
    private final QueryHistory queryHistory;
    /** Brings a page to the front, and gives its view. */
    private final Function<Page, View> showPage;

    private final Supplier<ChartExporter> exporter;
    private final Supplier<Baselines> baselines;

    ViewHost(
            OpenRecording open,
            Recordings recordings,
            FileSaver saver,
            Sources sources,
            QueryHistory queryHistory,
            Function<Page, View> showPage,
            Supplier<ChartExporter> exporter,
            Supplier<Baselines> baselines) {
        this.baselines = baselines;
        this.exporter = exporter;
        this.open = open;
        this.recordings = recordings;
        this.saver = saver;
        this.sources = sources;
        this.queryHistory = queryHistory;
        this.showPage = showPage;
    }

    @Override
    public void show(String pageId) {
        bringToFront(Pages.withId(pageId));
    }

    @Override
    public void showEvidence(Finding finding) {
        bringToFront(Pages.showing(finding.topic())).turnTo(finding);
    }

    @Override
    public void showTopic(@Nullable Topic topic) {
        bringToFront(Pages.showing(topic));
    }

    @Override
    public void showMethod(String method, Measure measure) {
        if (bringToFront(Pages.withId("flame")) instanceof FlameView flame) {
            flame.search(method, measure);
        }
    }

    private View bringToFront(Page page) {
        return showPage.apply(page);
    }

    @Override
    public List<Recording> others() {
        return recordings.all().stream()
                .filter(other -> !other.equals(open))
                .map(OpenRecording::recording)
                .toList();
    }

    @Override
    public void askForBaseline(Runnable onChosen) {
        baselines.get().askForFile(open, onChosen);
    }

    @Override
    public String source(EventRef event) {
        int line = requireNonNullElse(event.number(Field.LINE), 0L).intValue();
        String file = requireNonNullElse(event.text(Field.FILE), "");
        try {
            return numbered(SourceLines.around(open.recording(), file, line, LINES_AROUND), line);
        } catch (IOException e) {
            return "The file cannot be read again: " + Failures.describe(e) + ".";
        }
    }

    @Override
    public Sources sources() {
        return sources;
    }

    @Override
    public QueryHistory queryHistory() {
        return queryHistory;
    }

    @Override
    public void save(String suggestedName, ViewContext.Content content) {

        saver.askAndSave(open.recording().isPartial() ? "partial-" + suggestedName : suggestedName, content);
    }

    @Override
    public void copyChart(Chart chart) {
        exporter.get().copy(chart);
    }

    @Override
    public void saveChart(Chart chart) {
        exporter.get().save(chart);
    }

    private static String numbered(SourceLines source, int markedLine) {
        List<String> lines = new ArrayList<>();
        int number = source.firstLine();
        for (String text : source.lines()) {
            lines.add((number == markedLine ? "> " : "  ") + number + "  " + text);
            number++;
        }
        return String.join("\n", lines);
    }
}
