package contrail.importers.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Reads any log line by line, without colours and without the JSON that a collector has put around a line. Prefixes stay. */
public final class PlainLines {
    /** Takes lines for as long as it wants them. */
    public interface Reader {
        /** The first text is decoded, and the second as written. Returns whether to go on. */
        boolean line(String text, String written, int number);
    }

    private static final int LINES_PER_REPORT = 1 << 16;
    private static final int LONGEST_LINE = 1 << 16;

    /** A container runtime names the stream behind a time of at most this length. */
    private static final int LONGEST_TIME = 36;

    private PlainLines() {}

    /** A file that is no text gives no line. */
    public static void read(Input input, DoubleConsumer progress, Reader reader) throws IOException {
        LineDecoder decoder = new LineDecoder();
        List<String> decoded = new ArrayList<>();
        try (TextLines lines = new TextLines(input.content(), LONGEST_LINE)) {
            while (lines.advance()) {
                String written = lines.text();
                if (lines.number() == 1 && isBinary(written)) {
                    return;
                }
                decoded.clear();
                if ((written.indexOf('{') >= 0 && written.contains("{\""))
                        || written.lastIndexOf(" std", LONGEST_TIME) > 0) {
                    decoder.decode(written, decoded::add);
                } else {
                    decoded.add(LineDecoder.withoutColours(written));
                }
                for (String text : decoded) {
                    if (!reader.line(text.stripTrailing(), written, lines.number())) {
                        return;
                    }
                }
                if (lines.number() % LINES_PER_REPORT == 0) {
                    progress.accept(Math.min(1, lines.charsRead() / (double) input.size()));
                }
            }
        }
    }

    /** A log that was truncated while it was written begins with zeros, and is still text. */
    private static boolean isBinary(String firstLine) {
        return firstLine.chars().dropWhile(c -> c == 0).filter(c -> c < '\t').count() > 1;
    }
}
