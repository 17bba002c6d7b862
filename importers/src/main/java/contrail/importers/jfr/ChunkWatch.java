package contrail.importers.jfr;

import contrail.importers.files.Input;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Remembers how far each of some growing files was read, so that only the chunks behind that point are looked at. */
final class ChunkWatch {
    /** The last finished chunk that was dealt with in each file. */
    private final Map<Path, Chunk> lastDone = new HashMap<>();

    /** Returns the chunks that are not done yet. A file that was cut or replaced is looked at from its start. */
    List<Chunk> pending(List<Input> files) throws IOException {
        lastDone.keySet().retainAll(files.stream().map(Input::content).collect(Collectors.toSet()));
        List<Chunk> pending = new ArrayList<>();
        for (Input file : files) {
            try {
                pending.addAll(pendingIn(file));
            } catch (NoSuchFileException e) {
                // The JVM has removed it from its repository since it was listed.
                lastDone.remove(file.content());
            }
        }
        return pending;
    }

    /** Notes that a chunk, and those before it in its file, need not be looked at again. One that may grow is not noted. */
    void done(Chunk chunk) {
        if (chunk.isWhole()) {
            lastDone.merge(chunk.input().content(), chunk, (one, other) -> one.offset() > other.offset() ? one : other);
        }
    }

    private List<Chunk> pendingIn(Input file) throws IOException {
        Chunk last = lastDone.get(file.content());
        if (last != null) {
            List<Chunk> rest = ChunkScan.from(file, last.offset(), new ArrayList<>());
            if (!rest.isEmpty() && isSame(rest.getFirst(), last)) {
                return rest.subList(1, rest.size());
            }
            lastDone.remove(file.content());
        }
        return ChunkScan.of(file, new ArrayList<>());
    }

    private static boolean isSame(Chunk one, Chunk other) {
        return one.offset() == other.offset()
                && one.startNanos() == other.startNanos()
                && one.length() == other.length();
    }
}
