package contrail.app.workbench;

import static java.util.Objects.requireNonNullElse;

import contrail.app.dialogs.OpenDialogs;
import contrail.app.editors.Editors;
import contrail.app.export.Exports;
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
import org.jspecify.annotations.Nullable;

/** Does for the views of one recording what only the window can do. */
record ViewHost(
        OpenRecording open,
        Recordings recordings,
        Editors editors,
        FileSaver saver,
        Exports exports,
        OpenDialogs dialogs,
        Sources sources,
        QueryHistory queryHistory)
        implements ViewContext.Host {
    private static final int LINES_AROUND = 3;

    @Override
    public void show(String pageId) {
        bringToFront(Pages.withId(pageId));
    }

    @Override
    public void showEvidence(Finding finding) {
        bringToFront(Pages.explaining(finding)).turnTo(finding);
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
        editors.show(open, page);
        return editors.views(open).page(page);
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
        dialogs.askForBaseline(open, onChosen);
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
    public void save(String suggestedName, ViewContext.Content content) {

        saver.askAndSave(open.recording().isPartial() ? "partial-" + suggestedName : suggestedName, content);
    }

    @Override
    public void copyChart(Chart chart) {
        exports.copy(chart);
    }

    @Override
    public void saveChart(Chart chart) {
        exports.save(chart);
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
