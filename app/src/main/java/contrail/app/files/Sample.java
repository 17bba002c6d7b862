package contrail.app.files;

import static java.util.Objects.requireNonNull;

import contrail.importers.files.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The bundled sample: a demo program's recording on HotSpot, and another's trace on OpenJ9. */
public final class Sample {
    private static final Set<Path> COPIES = ConcurrentHashMap.newKeySet();

    private Sample() {}

    public static boolean contains(Path file) {
        return COPIES.contains(file);
    }

    /** Copies that last until the JVM ends. The recording comes first. */
    public static List<Path> files() throws IOException {
        Scratch scratch = new Scratch();
        return List.of(copy("shop.jfr", scratch), copy("bank.trace.txt", scratch));
    }

    private static Path copy(String name, Scratch scratch) throws IOException {
        try (InputStream in = requireNonNull(Sample.class.getResourceAsStream("/contrail/app/sample/" + name))) {
            Path copy = scratch.copy(name, in);
            COPIES.add(copy);
            return copy;
        }
    }
}
