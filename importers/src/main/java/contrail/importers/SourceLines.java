package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.TextLines;
import contrail.importers.files.Unpacker;
import contrail.model.Recording;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/**
 * The text around the line that an event was read from.
 *
 * @param firstLine the number of the first of the lines, counted from 1
 */
public record SourceLines(int firstLine, List<String> lines) {
    /** Reads the file again, so it costs a pass up to the line. */
    public static SourceLines around(Recording recording, String sourceName, int line, int context) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Input input = recording.origin().files().stream()
                    .filter(path -> sourceName.startsWith(Unpacker.nameOf(path)))
                    .flatMap(path -> Unpacker.unpack(path, scratch, new ArrayList<>()).stream())
                    .filter(one -> one.name().equals(sourceName))
                    .findFirst()
                    .orElseThrow(() -> new NoSuchFileException(sourceName));
            List<String> lines = new ArrayList<>();
            try (TextLines text = new TextLines(input.content())) {
                while (text.number() < line + context && text.advance()) {
                    if (text.number() >= line - context) {
                        lines.add(text.text());
                    }
                }
            }
            return new SourceLines(Math.max(1, line - context), lines);
        }
    }
}
