package contrail.importers.xtrace;

import contrail.importers.files.Landmarks;

/** A tracepoint is the line that surely belongs to a trace. */
final class TraceLandmarks implements Landmarks {
    private final TraceLine line = new TraceLine();

    @Override
    public int heading(char[] chars, int from, int to) {
        return line.parse(chars, from, to) ? line.start() : NONE;
    }

    /** A trace has no indented line that could be told from other output. */
    @Override
    public int body(char[] chars, int from, int to) {
        return NONE;
    }
}
