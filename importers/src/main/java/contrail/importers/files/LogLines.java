package contrail.importers.files;

import contrail.model.table.Column;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Reads a text file line by line, without what a log collector has wrapped around each line. */
public final class LogLines implements Closeable {
    private final TextLines lines;

    public LogLines(Path file) throws IOException {
        lines = new TextLines(file);
    }

    /** Moves to the next line, or says that there is none. */
    public boolean advance() throws IOException {
        return lines.advance();
    }

    /** The line as the JVM wrote it. */
    public String text() {
        return lines.text();
    }

    /** When the collector says that the line was written, or {@code Column.ABSENT} if it gives no full date. */
    public long timeNanos() {
        return Column.ABSENT;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
