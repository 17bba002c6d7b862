package contrail.app.export;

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
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Asks for the file and the measure with which the selection goes to another tool, and writes it. */
final class ToolDialog {
    /** What the analysis gave: data to write, or else why there is none. */
    private record Prepared(@Nullable Conversion conversion, String refusal) {}

    private final Forms forms;
    private final FileSaver saver;
    private final Background background;
    private final Notices notices;

    ToolDialog(Forms forms, FileSaver saver, Background background, Notices notices) {
        this.forms = forms;
        this.saver = saver;
        this.background = background;
        this.notices = notices;
    }

    void show(ToolFormat format, Scope scope, String fileStem) {
        TextField file = Controls.prompted(
                new TextField(saver.folder().resolve(fileStem + format.suffix()).toString()), "File to write");
        file.setId("export-file");
        file.setPrefColumnCount(30);
        Button browse = new Button("Browse…");
        browse.setOnAction(_ ->
                saver.askWhere(new File(file.getText()).getName()).ifPresent(path -> file.setText(path.toString())));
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
        form.row("File", new HBox(6, file, browse));
        HiddenPane hidden = new HiddenPane(scope.recording(), background);
        form.add(hidden.root());
        form.show("Save", () -> {
            if (file.getText().isBlank()) {
                throw new IllegalArgumentException("Name the file to write.");
            }
            Path target = Path.of(file.getText().strip());
            Measure chosen = measure.getValue();
            Replacing.confirm(forms, target, () -> save(format, scope, chosen, hidden.secrecy(), target));
        });
    }

    private void save(ToolFormat format, Scope scope, Measure measure, Secrecy secrecy, Path target) {
        background.start(
                "Preparing " + target.getFileName(), _ -> prepare(format, scope, measure, secrecy), prepared -> {
                    if (prepared.conversion instanceof Conversion conversion) {
                        saver.save(target, conversion::writeTo, conversion.notes());
                    } else {
                        notices.warn("Not saved", prepared.refusal);
                    }
                });
    }

    private static Prepared prepare(ToolFormat format, Scope scope, Measure measure, Secrecy secrecy) {
        try {
            return new Prepared(format.prepare(List.of(scope), measure, secrecy), "");
        } catch (NothingToWrite e) {
            return new Prepared(null, String.valueOf(e.getMessage()));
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
