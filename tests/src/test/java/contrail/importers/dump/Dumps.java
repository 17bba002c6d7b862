package contrail.importers.dump;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.importers.LoadResult;
import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump.Entry;
import contrail.model.data.facts.ThreadLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Loads texts as files, and says what their dumps hold. */
final class Dumps {
    private Dumps() {}

    static LoadResult load(String text) throws IOException {
        Path file = Files.createTempFile("dump", ".txt");
        try {
            Files.write(file, text.getBytes(UTF_8));
            return Importers.load(LoadRequest.of(List.of(file)));
        } finally {
            Files.delete(file);
        }
    }

    static Recording read(String text) throws IOException {
        LoadResult result = load(text);
        assertThat(result.problems()).isEmpty();
        assertThat(result.recordings()).hasSize(1);
        return result.recordings().getFirst();
    }

    static List<Entry> entries(Recording recording) {
        return recording.facts().dumps().getLast().entries();
    }

    static Entry entry(Recording recording, String name) {
        return entries(recording).stream()
                .filter(entry -> name(recording, entry.thread()).equals(name))
                .findFirst()
                .orElseThrow();
    }

    static String name(Recording recording, int thread) {
        return recording.threads().get(thread).name();
    }

    /** Each thread of the last dump, as in "buyer BLOCKED by keeper", with "?" after an owner that is inferred. */
    static List<String> waits(Recording recording) {
        List<String> waits = new ArrayList<>();
        for (Entry entry : entries(recording)) {
            String owner = entry.owner() == 0 ? "" : " by " + name(recording, entry.owner());
            String doubt = entry.extras().ownerInferred() ? "?" : "";
            waits.add(name(recording, entry.thread()) + " " + entry.state() + owner + doubt);
        }
        return waits;
    }

    static Instant start(Recording recording) {
        return Instant.ofEpochSecond(0, recording.span().startNanos());
    }

    /** The readings of a thread's load, in cores. */
    static List<Double> cores(Recording recording, String name) {
        ThreadLoad load = recording.facts().threadLoad();
        return IntStream.range(0, load.table().size())
                .filter(row -> name(recording, load.table().thread(row)).equals(name))
                .mapToObj(row -> Double.longBitsToDouble(load.cores().get(row)))
                .toList();
    }
}
