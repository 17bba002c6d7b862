package contrail.app.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes {@code contrail.log}. The file starts again when it has grown past a megabyte. For any thread. */
public record ErrorLog(Path folder) {
    private static final long LARGEST_BYTES = 1 << 20;

    public Path file() {
        return folder.resolve("contrail.log");
    }

    /** The text of an entry: the time, the message and the stack trace. */
    public static String entry(String message, @Nullable Throwable failure) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        out.println(Instant.now() + " " + message);
        if (failure != null) {
            failure.printStackTrace(out);
        }
        return text.toString();
    }

    public void append(String entry) throws IOException {
        // The window and the logger each have an instance for the same file.
        synchronized (ErrorLog.class) {
            Files.createDirectories(folder);
            boolean full = Files.exists(file()) && Files.size(file()) > LARGEST_BYTES;
            Files.write(
                    file(),
                    entry.getBytes(UTF_8),
                    StandardOpenOption.CREATE,
                    full ? StandardOpenOption.TRUNCATE_EXISTING : StandardOpenOption.APPEND);
        }
    }
}
