package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.TextLines;
import contrail.importers.files.Unpacker;
import contrail.model.Recording;
import contrail.model.data.Problem;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    /** The plain text files behind a recording. Unpacked copies are removed when the recording is collected, or at exit. */
    private static final class UnpackedSources {
        private static final Cleaner CLEANER = Cleaner.create();

        private final List<Path> files;
        private final Scratch scratch = new Scratch();
        private final Map<String, Path> contentByName = new HashMap<>();

        private UnpackedSources(List<Path> files) {
            this.files = files;
        }

        static UnpackedSources of(Recording recording) {
            UnpackedSources sources = new UnpackedSources(recording.origin().files());
            CLEANER.register(sources, sources.scratch::close);
            return sources;
        }

        synchronized Path contentOf(String sourceName) throws IOException {
            List<Problem> problems = new ArrayList<>();
            for (Path file : files) {
                if (!contentByName.containsKey(sourceName) && sourceName.startsWith(Unpacker.nameOf(file))) {
                    List<Input> inputs = Unpacker.unpack(file, scratch, problems);
                    inputs.forEach(input -> contentByName.putIfAbsent(input.name(), input.content()));
                }
            }
            Path content = contentByName.get(sourceName);
            if (content == null && !problems.isEmpty()) {
                throw new IOException(problems.getFirst().message());
            }
            if (content == null) {
                throw new NoSuchFileException(sourceName);
            }
            return content;
        }
    }
}
