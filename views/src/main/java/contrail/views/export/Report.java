package contrail.views.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.kit.Block;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What goes into a ticket: the diagnosis of each recording, as HTML or Markdown. It holds only what is known to be harmless. Not for the FX thread. */
public final class Report {
    /**
     * A report in Markdown.
     *
     * @param images by the name of their PNG file
     */
    public record Markdown(String text, Map<String, Sheet> images) {}

    private Report() {}

    public static String html(List<ReportSubject> subjects, DisplayOptions display) {
        DisplayOptions shown = display.forExport(Palette.LIGHT);
        String names = subjects.stream()
                .map(subject -> subject.scope().recording().name())
                .collect(Collectors.joining(", "));
        return HtmlWriter.write("Contrail report: " + names, blocks(subjects, shown), shown);
    }

    /** The text links to its images in the named folder beside it. */
    public static Markdown markdown(List<ReportSubject> subjects, DisplayOptions display, String imageFolder) {
        DisplayOptions shown = display.forExport(Palette.LIGHT);
        String folderLink = URLEncoder.encode(imageFolder, UTF_8).replace("+", "%20");
        Map<String, Sheet> images = new LinkedHashMap<>();
        String text = MarkdownWriter.write(blocks(subjects, shown), shown.text(), figure -> {
            String name = "figure-" + (images.size() + 1) + ".png";
            images.put(name, Sheet.of(figure, shown));
            return folderLink + "/" + name;
        });
        return new Markdown(text, images);
    }

    /** The diagnosis as Markdown for a comment, without images or the pages' sections. */
    public static String comment(ReportSubject subject, DisplayOptions display) {
        DisplayOptions shown = display.forExport(Palette.LIGHT);
        return MarkdownWriter.write(ReportOutline.brief(subject, shown), shown.text(), _ -> "");
    }

    private static List<Block> blocks(List<ReportSubject> subjects, DisplayOptions display) {
        return subjects.stream()
                .flatMap(subject -> ReportOutline.full(subject, display).stream())
                .toList();
    }
}
