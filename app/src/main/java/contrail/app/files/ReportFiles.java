package contrail.app.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.importers.files.Failures;
import contrail.model.Cancellation;
import contrail.views.draw.DisplayOptions;
import contrail.views.export.Report;
import contrail.views.export.ReportSubject;
import contrail.views.export.Sheet;
import contrail.views.kit.ViewContext;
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
        Map<Path, ViewContext.Content> files = new LinkedHashMap<>();
        String text = isMarkdown(target) ? markdown(target, subjects, display, files) : Report.html(subjects, display);
        files.put(target, out -> out.write(text.getBytes(UTF_8)));
        AtomicFileWriter.writeAll(files, inputs);
    }

    /** Returns the text, and adds its images to the files. */
    private static String markdown(
            Path target, List<ReportSubject> subjects, DisplayOptions display, Map<Path, ViewContext.Content> files)
            throws IOException {
        String folderName = String.valueOf(target.getFileName()).replaceFirst("\\.[^.]*$", "") + "-images";
        Path folder = target.resolveSibling(folderName);
        Report.Markdown report = Report.markdown(subjects, display, folderName);
        for (Map.Entry<String, Sheet> image : report.images().entrySet()) {
            Cancellation.check();
            byte[] png = image.getValue().png(IMAGE_SCALE);
            files.put(folder.resolve(image.getKey()), out -> out.write(png));
        }
        createFolder(folder);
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
