package contrail.app.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The bundled sample: a real recording of a demo program, and a constructed trace. */
public final class Sample {
    private Sample() {}

    /** Copies that last until the JVM ends. The recording comes first. */
    public static List<Path> files() throws IOException {
        Path folder = Files.createTempDirectory("contrail-sample-");
        folder.toFile().deleteOnExit();
        List<Path> files = List.of(folder.resolve("shop.jfr"), folder.resolve("shop-constructed.trace.txt"));
        for (Path file : files) {
            file.toFile().deleteOnExit();
            try (InputStream in =
                    requireNonNull(Sample.class.getResourceAsStream("/contrail/app/sample/" + file.getFileName()))) {
                Files.copy(in, file);
            }
        }
        return files;
    }
}
