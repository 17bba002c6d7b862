package contrail.importers.files;

import contrail.model.data.table.Column;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Reads the thread dumps in a text file line by line, without what a log collector has wrapped around each line. Where
 * several programs share the log, the lines of each come together, and those of programs without a dump are left out.
 */
public final class LogLines implements Closeable {
    /** A whole dump may be one line of JSON. */
    private static final int LONGEST_LINE = Math.clamp(Runtime.getRuntime().maxMemory() / 32, 1 << 20, 1 << 28);

    private final TextLines lines;
    private final Wrapping wrapping;
    private final LineDecoder decoder = new LineDecoder();
    private final Queue<Wrapping.Line> ready = new ArrayDeque<>();

    /** The lines of every writer but the first, which wait for the end of the file. */
    private final Map<PrefixShape, List<Wrapping.Line>> heldBack = new LinkedHashMap<>();

    /** Dumps repeat their lines, so those that are held back share their texts. */
    private final Map<String, String> heldTexts = new HashMap<>();

    private Wrapping.@Nullable Line current;

    public LogLines(Input input) throws IOException {
        Path file = input.content();
        int mostHeadings = input.isBareJavacore() ? 0 : Integer.MAX_VALUE;
        try (TextLines survey = new TextLines(file, LONGEST_LINE)) {
            wrapping = Wrapping.learn(survey, new DumpLandmarks(), mostHeadings);
        }
        wrapping.writers().stream().skip(1).forEach(writer -> heldBack.put(writer, new ArrayList<>()));
        lines = new TextLines(file, LONGEST_LINE);
    }

    /** Moves to the next line, or says that there is none. */
    public boolean advance() throws IOException {
        if (wrapping.isPlain()) {
            return lines.advance();
        }
        while (ready.isEmpty() && lines.advance()) {
            if (wrapping.isEncoded()) {
                decoder.decode(lines.text(), this::sort);
            } else {
                sort(LineDecoder.withoutColours(lines.text()));
            }
        }
        if (ready.isEmpty()) {
            heldBack.values().forEach(ready::addAll);
            heldBack.clear();
        }
        current = ready.poll();
        return current != null;
    }

    /** The line as the JVM wrote it. */
    public String text() {
        return current == null ? LineDecoder.withoutColours(lines.text()) : current.text();
    }

    /**
     * When the collector says that the line was written, or {@code Column.ABSENT} if it gives no full date. A time without
     * a zone is read as UTC.
     */
    public long timeNanos() {
        return current == null ? Column.ABSENT : PrefixTime.nanos(current.prefix());
    }

    /** Says whether {@link #timeNanos} is of a time that names no zone. */
    public boolean timeLacksZone() {
        return current != null && PrefixTime.lacksZone(current.prefix());
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private void sort(String decoded) {
        wrapping.unwrap(decoded).ifPresent(line -> {
            List<Wrapping.Line> held = heldBack.get(line.writer());
            if (held == null) {
                ready.add(line);
            } else {
                held.add(new Wrapping.Line(line.writer(), shared(line.prefix()), shared(line.text())));
            }
        });
    }

    private String shared(String text) {
        return heldTexts.computeIfAbsent(text, _ -> text);
    }
}
