package contrail.importers.files;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What a log has put around the lines of a dump or a trace. It is learned from the lines that are surely theirs. */
final class Wrapping {
    /** After so many headings with nothing around them, only headings are looked for, until one is wrapped. */
    private static final int ENOUGH_PLAIN_HEADINGS = 200;

    /** This bounds the memory for a log whose prefixes all differ. */
    private static final int MOST_SHAPES = 20_000;

    /** What a logger writes in front of a message's first line has a time of day, or ends in a colon or a dash. */
    private static final Pattern LEAD_IN = Pattern.compile("\\d\\d:\\d\\d:\\d\\d|[:-] $");

    /**
     * A line taken apart.
     *
     * @param writer the same for all lines that one program wrote
     */
    record Line(PrefixShape writer, String prefix, String text) {}

    private final Landmarks landmarks;
    private final PrefixShape root = new PrefixShape();
    private final Set<PrefixShape> headed = new LinkedHashSet<>();
    private final Set<PrefixShape> seen = new HashSet<>();
    private final Set<PrefixShape> writers = new LinkedHashSet<>();
    private int headings;
    private boolean encoded;
    private boolean prefixed;
    private boolean hasLeadIns;

    private Wrapping(Landmarks landmarks) {
        this.landmarks = landmarks;
    }

    /** Reads the lines until so many headings were seen. */
    static Wrapping learn(TextLines lines, Landmarks landmarks, int mostHeadings) throws IOException {
        Wrapping wrapping = new Wrapping(landmarks);
        LineDecoder decoder = new LineDecoder();
        while (wrapping.headings < mostHeadings && lines.advance()) {
            if (LineDecoder.mayBeEncoded(lines.chars(), lines.start(), lines.end())) {
                String raw = lines.text();
                decoder.decode(raw, line -> wrapping.study(line.toCharArray(), 0, line.length(), !line.equals(raw)));
            } else {
                wrapping.study(lines.chars(), lines.start(), lines.end(), false);
            }
        }
        wrapping.chooseWriters();
        return wrapping;
    }

    boolean foundNothing() {
        return headings == 0;
    }

    /** Says whether the lines have to go through a {@link LineDecoder}. */
    boolean isEncoded() {
        return encoded;
    }

    /** Says whether the lines are to be taken as they are. */
    boolean isPlain() {
        return foundNothing() || (!encoded && !hasLeadIns && writers.size() == 1 && root.isBareWriter());
    }

    boolean hasBareWriter() {
        return root.isBareWriter();
    }

    /** In the order in which they first wrote a heading. */
    List<PrefixShape> writers() {
        return List.copyOf(writers);
    }

    /** Takes a decoded line apart. It is empty for a line of a program that wrote no heading. */
    Optional<Line> unwrap(String line) {
        return root.match(line).map(match -> {
            int start = hasLeadIns ? afterLeadIn(line, match.textStart()) : match.textStart();
            return new Line(match.shape(), line.substring(0, start), line.substring(start));
        });
    }

    private int afterLeadIn(String line, int start) {
        int heading = landmarks.heading(line.toCharArray(), start, line.length());
        boolean isLeadIn =
                heading > start && LEAD_IN.matcher(line).region(start, heading).find();
        return isLeadIn ? heading : start;
    }

    private boolean isPlainSoFar() {
        return headings >= ENOUGH_PLAIN_HEADINGS && !prefixed && !encoded;
    }

    private void study(char[] chars, int from, int to, boolean wasEncoded) {
        int heading = landmarks.heading(chars, from, to);
        int body = isPlainSoFar() ? Landmarks.NONE : landmarks.body(chars, from, to);
        if (heading != Landmarks.NONE) {
            headings++;
            prefixed |= heading > from;
            shapeOf(chars, from, heading).ifPresent(shape -> {
                shape.sawHeading(blanksBefore(chars, from, heading));
                headed.add(shape);
            });
        }
        if (body != Landmarks.NONE) {
            shapeOf(chars, from, body).ifPresent(PrefixShape::sawBody);
        }
        encoded |= wasEncoded && (heading != Landmarks.NONE || body != Landmarks.NONE);
    }

    private Optional<PrefixShape> shapeOf(char[] chars, int from, int to) {
        if (to - from > PrefixShape.LONGEST_PREFIX || seen.size() >= MOST_SHAPES) {
            return Optional.empty();
        }
        PrefixShape shape = root.add(new String(chars, from, to - from));
        seen.add(shape);
        return Optional.of(shape);
    }

    private static int blanksBefore(char[] chars, int from, int at) {
        int start = at;
        while (start > from && (chars[start - 1] == ' ' || chars[start - 1] == '\t')) {
            start--;
        }
        return at - start;
    }

    /**
     * A writer's prefix stands in front of both headings and body lines. What only headings have in front of them is a
     * logger's lead-in to a message of many lines, or the rest of a thread's name.
     */
    private void chooseWriters() {
        for (PrefixShape shape : headed) {
            shape.withBody().ifPresent(writer -> {
                writers.add(writer);
                hasLeadIns |= !writer.equals(shape);
            });
        }
        if (writers.isEmpty()) {
            writers.addAll(headed.isEmpty() ? Set.of(root) : headed);
        }
        writers.forEach(PrefixShape::markWriter);
    }
}
