package contrail.importers;

import contrail.importers.files.TextLines;
import contrail.model.Recording;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/**
 * The text around the line that an event was read from.
 *
 * @param firstLine the number of the first of the lines, counted from 1
 */
public record SourceLines(int firstLine, List<String> lines) {
    /** Reads the text again, so it costs a pass up to the line. An archive is unpacked only the first time. */
    public static SourceLines around(Recording recording, String sourceName, int line, int context) throws IOException {
        UnpackedSources sources = recording.index(UnpackedSources.class, UnpackedSources::of);
        List<String> lines = new ArrayList<>();
        try (TextLines text = new TextLines(sources.contentOf(sourceName))) {
            while (text.number() < line + context && text.advance()) {
                if (text.number() >= line - context) {
                    lines.add(text.text());
                }
            }
        } finally {
            Reference.reachabilityFence(sources);
        }
        return new SourceLines(Math.max(1, line - context), lines);
    }
}
