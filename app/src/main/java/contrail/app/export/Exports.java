package contrail.app.export;

import static java.util.Objects.requireNonNull;

import contrail.app.editors.Editors;
import contrail.app.files.ReportFiles;
import contrail.app.recordings.OpenRecording;
import contrail.app.shell.FileSaver;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.app.shell.Notices;
import contrail.model.Scope;
import contrail.model.export.convert.ToolFormat;
import contrail.views.draw.Chart;
import contrail.views.draw.DisplayOptions;
import contrail.views.export.Report;
import contrail.views.export.ReportSubject;
import contrail.views.export.Sheet;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;

/** Takes the active chart to the clipboard or a file, and the selection to a report or another tool. */
public record Exports(Editors editors, Forms forms, FileSaver saver, Background background, Notices notices) {
    private static final int SMALLEST_WIDTH = 900;
    private static final int SMALLEST_HEIGHT = 400;
    private static final int CAPTION_HEIGHT = 52;

    public void copyChart() {
        withActiveChart((sheet, _) -> copySheet(sheet));
    }

    public void saveChart() {
        withActiveChart((sheet, page) -> saveSheet(sheet, page.id()));
    }

    public void copy(Chart chart) {
        copySheet(sheet(chart, SMALLEST_WIDTH, SMALLEST_HEIGHT));
    }

    public void save(Chart chart) {
        saveSheet(sheet(chart, SMALLEST_WIDTH, SMALLEST_HEIGHT), "plot");
    }

    /** The name that the user gives decides the format; the extension is only the one that is offered. */
    public void saveReport(OpenRecording open, String extension) {
        ReportSubject subject = ReportSubject.of(open.session());
        HiddenPane hidden = new HiddenPane(open.recording(), background);
        Form form = forms.create("Save Report", "");
        form.add(hidden.root());
        form.ask("Save…", () -> saveReport(subject, extension, forms.display().with(hidden.secrecy())));
    }

    private void saveReport(ReportSubject subject, String extension, DisplayOptions display) {
        saver.askWhere(fileStem(subject.scope()) + "-report." + extension)
                .ifPresent(target -> saver.saveFiles(
                        target,
                        (inputs, _) -> ReportFiles.write(target, inputs, List.of(subject), display),
                        List.of()));
    }

    public void copyForTicket(OpenRecording open) {
        ReportSubject subject = ReportSubject.of(open.session());
        DisplayOptions display = forms.display();
        background.start("Copying for the ticket", _ -> Report.comment(subject, display), text -> {
            Controls.copy(text);
            notices.inform("Copied", "The diagnosis is on the clipboard as Markdown.");
        });
    }

    public void saveFor(ToolFormat format, OpenRecording open) {
        Scope scope = open.selection().scope().get();
        new ToolDialog(forms, saver, background, notices).show(format, scope, fileStem(scope));
    }

    /** The sheet is about as large as the chart on the screen. */
    private void withActiveChart(BiConsumer<Sheet, Page> action) {
        Editors.OpenPage active = requireNonNull(editors.active().get());
        View view = editors.view(active);
        Optional<Chart> chart = view.chart();
        if (chart.isEmpty() || !(view.root().lookup(".chart-pane") instanceof ChartPane pane)) {
            notices.inform("No chart", "This tab shows no chart at the moment.");
            return;
        }
        int width = Math.max(SMALLEST_WIDTH, (int) pane.box().width());
        int height = Math.max(SMALLEST_HEIGHT, (int) pane.box().height() + CAPTION_HEIGHT);
        action.accept(sheet(chart.get(), width, height), active.page());
    }

    private Sheet sheet(Chart chart, int width, int height) {
        DisplayOptions display = forms.display();
        return new Sheet(chart, display.forExport(display.palette()), width, height);
    }

    private void copySheet(Sheet sheet) {
        background.start("Copying the chart", _ -> ImageDialog.render(sheet), image -> {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.IMAGE, image));
            notices.inform("Copied", sheet.chart().title() + " is on the clipboard.");
        });
    }

    private void saveSheet(Sheet sheet, String subject) {
        String name = fileStem(sheet.chart().scope()) + "-" + subject + ".png";
        new ImageDialog(sheet, name, forms, saver, background).show();
    }

    private static String fileStem(Scope scope) {
        return scope.recording()
                .name()
                .replaceFirst("\\.(jfr|txt|fmt|log).*", "")
                .replaceAll("[^\\p{L}\\p{N}._-]", "_");
    }
}
