package contrail.app.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import contrail.app.workbench.Form;
import contrail.app.workbench.OpenRecording;
import contrail.app.workbench.Workbench;
import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.ImageSurface;
import contrail.views.draw.Palette;
import contrail.views.export.Report;
import contrail.views.export.Sheet;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.Observable;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** Takes the active chart to the clipboard or a file, and the selection to a report. */
final class Exports {
    private static final double PREVIEW_WIDTH = 560;
    private static final double PREVIEW_HEIGHT = 300;

    private final Workbench workbench;

    Exports(Workbench workbench) {
        this.workbench = workbench;
    }

    boolean hasChart() {
        return chart().isPresent();
    }

    void copy() {
        Sheet sheet = asOnScreen();
        workbench.background().start("Copying the chart", _ -> image(sheet, 1), image -> {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.IMAGE, image));
            workbench.notices().show(Icon.INFO, "Copied", sheet.chart().title() + " is on the clipboard.");
        });
    }

    void report(OpenRecording open) {
        Scope scope = open.selection().scope().get();
        DisplayOptions display = workbench.appearance().display().get();
        workbench
                .files()
                .askAndSave(
                        stem(scope) + "-report.html",
                        out -> out.write(Report.of(List.of(scope), display).getBytes(UTF_8)));
    }

    void image() {
        Sheet initial = asOnScreen();
        Form form = new Form(workbench, "Save Chart as Image", "");
        TextField file = Controls.prompted(
                new TextField(workbench
                        .files()
                        .folder()
                        .resolve(stem(initial.chart().scope()) + "-"
                                + requireNonNull(workbench.editors().active().get())
                                        .kind()
                                        .id()
                                + ".png")
                        .toString()),
                "File to write");
        file.setId("export-file");
        file.setPrefColumnCount(30);
        Button browse = new Button("Browse…");
        browse.setOnAction(_ -> workbench
                .files()
                .askWhere(new File(file.getText()).getName())
                .ifPresent(path -> file.setText(path.toString())));
        form.row("File", new HBox(6, file, browse));
        ComboBox<String> format = Controls.choice("Format", List.of("PNG", "SVG"));
        format.valueProperty()
                .subscribe((_, name) -> file.setText(
                        file.getText().replaceFirst("(?i)\\.(png|svg)$", "") + "." + name.toLowerCase(Locale.ROOT)));
        ComboBox<String> theme = Controls.choice("Theme", List.of("Light", "Dark"));
        theme.getSelectionModel().select(initial.display().palette().ordinal());
        form.row("Style", new HBox(6, format, theme));
        TextField width = Controls.prompted(new TextField(Integer.toString(initial.width())), "Width");
        TextField height = Controls.prompted(new TextField(Integer.toString(initial.height())), "Height");
        List.of(width, height).forEach(field -> field.setPrefColumnCount(4));
        CheckBox doubled = new CheckBox("2x, for sharp screens");
        doubled.disableProperty().bind(format.valueProperty().isEqualTo("SVG"));
        form.row("Size", Controls.styled(new HBox(width, Controls.label("×"), height, doubled), "row"));
        Supplier<Optional<Sheet>> sheet = () -> Optional.of(new Sheet(
                        initial.chart(),
                        initial.display()
                                .forExport(
                                        Palette.values()[
                                                theme.getSelectionModel().getSelectedIndex()]),
                        side(width),
                        side(height)))
                .filter(one -> one.width() > 0 && one.height() > 0);
        form.add(preview(sheet, List.of(width.textProperty(), height.textProperty(), theme.valueProperty())));
        form.show("Save", () -> {
            Sheet chosen = sheet.get()
                    .orElseThrow(() -> new IllegalArgumentException("Width and height must be from "
                            + Sheet.SMALLEST_SIDE + " to " + Sheet.LARGEST_SIDE + "."));
            save(Path.of(file.getText().strip()), chosen, doubled.isSelected() ? 2 : 1);
        });
    }

    private void save(Path target, Sheet sheet, int scale) {
        if (!target.toString().matches("(?is).*\\.(png|svg)")) {
            throw new IllegalArgumentException("The file's name must end in .png or .svg.");
        }
        Runnable write = () -> workbench
                .files()
                .save(
                        target,
                        out -> out.write(
                                target.toString().matches("(?is).*svg")
                                        ? sheet.svg().getBytes(UTF_8)
                                        : sheet.png(scale)));
        if (Files.exists(target)) {
            Platform.runLater(
                    () -> new Form(workbench, "Replace File", target + " exists. Replace it?").show("Replace", write));
        } else {
            write.run();
        }
    }

    private Node preview(Supplier<Optional<Sheet>> sheet, List<Observable> inputs) {
        ImageView view = new ImageView();
        view.setFitWidth(PREVIEW_WIDTH);
        view.setFitHeight(PREVIEW_HEIGHT);
        view.setPreserveRatio(true);
        view.setAccessibleText("Preview");
        Background.Latest job = workbench.background().latest("");
        Runnable update = () -> sheet.get().ifPresent(shown -> job.start(() -> image(shown, 1), view::setImage));
        inputs.forEach(input -> input.subscribe(update));
        update.run();
        StackPane frame = Controls.styled(new StackPane(view), "preview");
        frame.setMinSize(PREVIEW_WIDTH + 12, PREVIEW_HEIGHT + 12);
        return frame;
    }

    private static int side(TextField field) {
        int value = field.getText().strip().matches("\\d{1,5}")
                ? Integer.parseInt(field.getText().strip())
                : 0;
        return value >= Sheet.SMALLEST_SIDE && value <= Sheet.LARGEST_SIDE ? value : 0;
    }

    private Optional<Chart> chart() {
        return Optional.ofNullable(workbench.editors().active().get())
                .flatMap(page -> page.view().chart());
    }

    private Sheet asOnScreen() {
        DisplayOptions display = workbench.appearance().display().get();
        Box box = ((ChartPane) requireNonNull(workbench.editors().active().get())
                        .view()
                        .root()
                        .lookup(".chart-pane"))
                .box();
        return new Sheet(
                chart().orElseThrow(), display.forExport(display.palette()), (int) Math.max(900, box.width()), (int)
                        Math.max(400, box.height() + 52));
    }

    private static Image image(Sheet sheet, int scale) {
        BufferedImage drawn = ImageSurface.render(sheet.drawing(), scale);
        WritableImage image = new WritableImage(drawn.getWidth(), drawn.getHeight());
        image.getPixelWriter()
                .setPixels(
                        0,
                        0,
                        drawn.getWidth(),
                        drawn.getHeight(),
                        PixelFormat.getIntArgbInstance(),
                        drawn.getRGB(0, 0, drawn.getWidth(), drawn.getHeight(), null, 0, drawn.getWidth()),
                        0,
                        drawn.getWidth());
        return image;
    }

    private static String stem(Scope scope) {
        return scope.recording()
                .name()
                .replaceFirst("\\.(jfr|txt|fmt|log).*", "")
                .replaceAll("[^\\p{L}\\p{N}._-]", "_");
    }
}
