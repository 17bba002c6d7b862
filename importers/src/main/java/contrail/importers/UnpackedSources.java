package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.Unpacker;
import contrail.model.Recording;
import contrail.model.data.Problem;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The plain text files behind a recording. Unpacked copies are removed when the recording is collected, or at exit. */
final class UnpackedSources {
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
