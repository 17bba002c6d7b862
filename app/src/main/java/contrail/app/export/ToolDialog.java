package contrail.app.export;

import contrail.app.files.AtomicFileWriter;
import contrail.app.shell.FileSaver;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.app.shell.Notices;
import contrail.model.Scope;
import contrail.model.data.text.Secrecy;
import contrail.model.export.convert.Conversion;
import contrail.model.export.convert.NothingToWrite;
import contrail.model.export.convert.ToolFormat;
import contrail.model.topics.stacks.Measure;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javafx.scene.control.ComboBox;

/** Asks for the file and the measure with which the selection goes to another tool, and writes it. */
record ToolDialog(Forms forms, FileSaver saver, Background background, Notices notices) {

    void show(ToolFormat format, Scope scope, String fileStem) {
        FileField file = FileField.of(saver, fileStem + format.suffix());
        Measure usual = Measure.firstIn(scope.facts());
        List<Measure> recorded = Arrays.stream(Measure.values())
                .filter(one -> one == usual || one.isIn(scope.facts()))
                .toList();
        ComboBox<Measure> measure = Controls.choice("Measure", recorded);
        measure.setValue(usual);

        Form form = forms.create(title(format), purpose(format));
        form.row("Time", Controls.label(forms.display().text().range(scope.recordedRange())));
        form.row(
                "Threads",
                Controls.label(
                        scope.threads().isAll() ? "All" : scope.threadIds().count() + " selected"));
        if (format.hasMeasure()) {
            form.row("Measure", measure);
        }
        form.row("File", file.root());
        HiddenPane hidden = new HiddenPane(scope.recording(), background);
        form.add(hidden.root());
        form.show("Save", () -> {
            if (file.text().getText().isBlank()) {
                throw new IllegalArgumentException("Name the file to write.");
            }
            Path target = file.path();
            Measure chosen = measure.getValue();
            file.confirm(forms, () -> save(format, scope, chosen, hidden.secrecy(), target));
        });
    }

    private void save(ToolFormat format, Scope scope, Measure measure, Secrecy secrecy, Path target) {
        background.start(
                "Preparing " + target.getFileName(),
                _ -> prepare(format, scope, measure, secrecy, target),
                Runnable::run);
    }

    /** Runs in the background, and returns what is left to do on the FX thread. */
    private Runnable prepare(ToolFormat format, Scope scope, Measure measure, Secrecy secrecy, Path target) {
        try {
            Conversion conversion = format.prepare(List.of(scope), measure, secrecy);
            FileSaver.Writing writing = (inputs, progress) ->
                    AtomicFileWriter.write(target, inputs, out -> conversion.writeTo(out, progress));
            return () -> saver.saveFiles(target, writing, conversion.notes());
        } catch (NothingToWrite e) {
            return () -> notices.warn("Not saved", String.valueOf(e.getMessage()));
        }
    }

    private static String title(ToolFormat format) {
        return switch (format) {
            case PERFETTO -> "Save Perfetto Trace";
            case PPROF -> "Save pprof Profile";
            case COLLAPSED -> "Save Collapsed Stacks";
        };
    }

    private static String purpose(ToolFormat format) {
        return switch (format) {
            case PERFETTO ->
                "Thread states, calls, pauses and counters, with arrows from waiters to holders. Open the file at ui.perfetto.dev.";
            case PPROF -> "Stacks with their lines and threads, for go tool pprof.";
            case COLLAPSED -> "One line for each stack, for flame graph tools.";
        };
    }
}
