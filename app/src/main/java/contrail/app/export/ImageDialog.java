package contrail.app.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.app.shell.FileSaver;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.views.draw.ImageSurface;
import contrail.views.draw.Palette;
import contrail.views.export.Sheet;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** Asks for the file, style and size of a chart's image, with a preview. */
final class ImageDialog {
    private static final double PREVIEW_WIDTH = 560;
    private static final double PREVIEW_HEIGHT = 300;

    /** In the order of the options for the theme. */
    private static final List<Palette> PALETTES = List.of(Palette.LIGHT, Palette.DARK);

    private enum Format {
        PNG,
        SVG;

        String extension() {
            return "." + name().toLowerCase(Locale.ROOT);
        }
    }

    private final Sheet initial;
    private final Forms forms;
    private final FileSaver saver;
    private final Background.Latest previewJob;
    private final HiddenPane hidden;
    private final FileField file;
    private final TextField width;
    private final TextField height;
    private final ComboBox<Format> format = Controls.choice("Format", List.of(Format.values()));
    private final ComboBox<String> theme = Controls.choice("Theme", List.of("Light", "Dark"));
    private final CheckBox doubled = new CheckBox("2x, for sharp screens");

    ImageDialog(Sheet initial, String suggestedName, Forms forms, FileSaver saver, Background background) {
        this.initial = initial;
        this.forms = forms;
        this.saver = saver;
        previewJob = background.latest("");
        hidden = new HiddenPane(initial.chart().scope().recording(), background);
        file = FileField.of(saver, suggestedName);
        TextField name = file.text();
        width = sideField("Width", initial.width());
        height = sideField("Height", initial.height());
        theme.getSelectionModel().select(PALETTES.indexOf(initial.display().palette()));
        format.valueProperty()
                .subscribe((_, chosen) ->
                        name.setText(name.getText().replaceFirst("(?i)\\.(png|svg)$", "") + chosen.extension()));
        doubled.disableProperty().bind(format.valueProperty().isEqualTo(Format.SVG));
    }

    void show() {

        Form form = forms.create("Save Chart as Image", "");
        form.row("File", file.root());
        form.row("Style", new HBox(6, format, theme));
        form.row("Size", Controls.styled(new HBox(width, Controls.label("×"), height, doubled), "row"));
        form.add(preview());
        form.add(hidden.root());
        form.show("Save", this::save);
    }

    private void save() {
        Sheet sheet = chosenSheet()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Width and height must be from " + Sheet.SMALLEST_SIDE + " to " + Sheet.LARGEST_SIDE + "."));
        boolean hasExtension = file.text().getText().matches(".*\\.\\p{Alpha}{3,4}\\s*");
        Path target = hasExtension
                ? file.path()
                : Path.of(file.path() + format.getValue().extension());
        Format named = formatOf(target);
        int scale = doubled.isSelected() ? 2 : 1;
        Runnable write = () -> saver.save(
                target, out -> out.write(named == Format.SVG ? sheet.svg().getBytes(UTF_8) : sheet.png(scale)));
        file.confirm(forms, write);
    }

    private static Format formatOf(Path target) {
        String name = target.toString().toLowerCase(Locale.ROOT);
        return Arrays.stream(Format.values())
                .filter(candidate -> name.endsWith(candidate.extension()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The file's name must end in .png or .svg."));
    }

    /** Empty while a side is not a number in range. */
    private Optional<Sheet> chosenSheet() {
        if (!isSide(width) || !isSide(height)) {
            return Optional.empty();
        }
        Palette palette = PALETTES.get(theme.getSelectionModel().getSelectedIndex());
        return Optional.of(new Sheet(
                initial.chart(),
                initial.display().with(hidden.secrecy()).forExport(palette),
                pixels(width),
                pixels(height)));
    }

    private Node preview() {
        ImageView view = new ImageView();
        view.setFitWidth(PREVIEW_WIDTH);
        view.setFitHeight(PREVIEW_HEIGHT);
        view.setPreserveRatio(true);
        view.setAccessibleText("Preview");
        Runnable update = () -> chosenSheet().ifPresent(sheet -> previewJob.start(() -> render(sheet), view::setImage));
        width.textProperty().subscribe(update);
        height.textProperty().subscribe(update);
        theme.valueProperty().subscribe(update);
        hidden.onChange(update);
        update.run();
        StackPane frame = Controls.styled(new StackPane(view), "preview");
        frame.setMinSize(PREVIEW_WIDTH + 12, PREVIEW_HEIGHT + 12);
        return frame;
    }

    private static TextField sideField(String name, int pixels) {
        TextField field = Controls.prompted(new TextField(Integer.toString(pixels)), name);
        field.setPrefColumnCount(4);
        return field;
    }

    private static boolean isSide(TextField field) {
        return field.getText().strip().matches("\\d{1,5}")
                && pixels(field) >= Sheet.SMALLEST_SIDE
                && pixels(field) <= Sheet.LARGEST_SIDE;
    }

    private static int pixels(TextField field) {
        return Integer.parseInt(field.getText().strip());
    }

    /** Draws a sheet as an image of the toolkit. For any thread. */
    static Image render(Sheet sheet) {
        BufferedImage drawn = ImageSurface.render(sheet.drawing(), 1);
        int width = drawn.getWidth();
        int height = drawn.getHeight();
        int[] pixels = drawn.getRGB(0, 0, width, height, null, 0, width);
        WritableImage image = new WritableImage(width, height);
        image.getPixelWriter().setPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        return image;
    }
}
