package contrail.app.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.importers.files.Failures;
import contrail.model.Cancellation;
import contrail.views.draw.DisplayOptions;
import contrail.views.export.Report;
import contrail.views.export.ReportSubject;
import contrail.views.export.Sheet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a report in the format that its name asks for. */
public final class ReportFiles {
    private static final int IMAGE_SCALE = 1;

    private ReportFiles() {}

    public static boolean isMarkdown(Path target) {
        return target.toString().matches("(?is).*\\.(md|markdown)");
    }

    /** No input is written over. The message of a failure is for the user. */
    public static void write(Path target, Collection<Path> inputs, List<ReportSubject> subjects, DisplayOptions display)
            throws IOException {
        AtomicFileWriter.check(target, inputs);
        String text =
                isMarkdown(target) ? writeImages(target, inputs, subjects, display) : Report.html(subjects, display);
        AtomicFileWriter.write(target, inputs, out -> out.write(text.getBytes(UTF_8)));
    }

    /** Returns the text, which is written last so that it never links to a missing image. */
    private static String writeImages(
            Path target, Collection<Path> inputs, List<ReportSubject> subjects, DisplayOptions display)
            throws IOException {
        String folderName = String.valueOf(target.getFileName()).replaceFirst("\\.[^.]*$", "") + "-images";
        Path folder = target.resolveSibling(folderName);
        Report.Markdown report = Report.markdown(subjects, display, folderName);
        Map<Path, byte[]> images = new LinkedHashMap<>();
        for (Map.Entry<String, Sheet> image : report.images().entrySet()) {
            Cancellation.check();
            images.put(folder.resolve(image.getKey()), image.getValue().png(IMAGE_SCALE));
        }
        createFolder(folder);
        for (Path image : images.keySet()) {
            AtomicFileWriter.check(image, inputs);
        }
        for (Map.Entry<Path, byte[]> image : images.entrySet()) {
            AtomicFileWriter.write(image.getKey(), inputs, out -> out.write(image.getValue()));
        }
        return report.text();
    }

    private static void createFolder(Path folder) throws IOException {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            String reason = Files.exists(folder) ? "a file has that name" : Failures.describe(e);
            throw new IOException("Cannot make the folder " + folder + ": " + reason + ".", e);
        }
    }
}
