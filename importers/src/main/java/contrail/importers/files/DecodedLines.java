package contrail.importers.files;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;

/**
 * Reads a log in the order of the file, for a reader that finds its own lines behind any prefix. Lines are decoded, but lose
 * their prefix only on request. A line that needs no decoding is a slice of the file's buffer, and costs no object.
 */
public final class DecodedLines implements Closeable {
    /** A trace has a heading on nearly every line, so its first lines show the wrapping. */
    private static final int HEADINGS_TO_LEARN_FROM = 1_000;

    private final TextLines lines;
    private final Wrapping wrapping;
    private final boolean encoded;
    private final LineDecoder decoder = new LineDecoder();
    private final Queue<String> ready = new ArrayDeque<>();
    private char[] decoded = new char[0];

    public DecodedLines(Path file, Landmarks landmarks) throws IOException {
        try (TextLines survey = new TextLines(file)) {
            wrapping = Wrapping.learn(survey, landmarks, HEADINGS_TO_LEARN_FROM);
        }
        encoded = wrapping.isEncoded();
        lines = new TextLines(file);
    }

    /** Says whether any line of the file is a heading. */
    public boolean hasLandmarks() {
        return !wrapping.foundNothing();
    }

    /** Moves to the next line, or says that there is none. */
    public boolean advance() throws IOException {
        if (!encoded) {
            return lines.advance();
        }
        while (ready.isEmpty()) {
            if (!lines.advance()) {
                return false;
            }
            decoder.decode(lines.text(), ready::add);
        }
        decoded = ready.remove().toCharArray();
        return true;
    }

    public char[] chars() {
        return encoded ? decoded : lines.chars();
    }

    public int start() {
        return encoded ? 0 : lines.start();
    }

    public int end() {
        return encoded ? decoded.length : lines.end();
    }

    /** The line of the file, counted from 1, in which the current line ends. */
    public int number() {
        return lines.number();
    }

    public long charsRead() {
        return lines.charsRead();
    }

    /** The line with its prefix. */
    public String text() {
        return new String(chars(), start(), end() - start());
    }

    /** The line without its prefix. It is empty if the prefix is that of another program. */
    public Optional<String> ownText() {
        if (wrapping.isPlain() || wrapping.hasBareWriter()) {
            return Optional.of(text());
        }
        return wrapping.unwrap(text()).map(Wrapping.Line::text);
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
