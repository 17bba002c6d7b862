package contrail.views.pages.flame;

import contrail.model.Scope;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.FrameNames;
import contrail.model.topics.stacks.HotLine;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.StackQuery;
import contrail.views.kit.Sources;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A source file with the weight at each of its lines.
 *
 * @param weights by line number, for the lines that have any
 * @param targetLine the line to show first
 * @param doubt why the recorded lines do not fit the file; empty if nothing says so
 */
record SourceListing(
        Sources.Found file,
        Measure measure,
        Map<Integer, HotLine> weights,
        long heaviest,
        int targetLine,
        String doubt) {
    private static final Pattern NO_CODE = Pattern.compile("\\s*+(//.*|/\\*\\*.*|\\*( .*|/)?|import .*)?");

    /** The target is the frame's line if it has one, and otherwise the hottest line of its method. */
    static SourceListing of(Sources.Found file, Scope scope, StackQuery query, Frame frame) {
        Map<Integer, HotLine> weights = new HashMap<>();
        for (HotLine line : query.linesOfClass(scope, frame.method().className())) {
            if (line.line() > 0) {
                weights.put(line.line(), line);
            }
        }
        int target = frame.line() > 0 ? frame.line() : hottestLine(scope, query, frame.method());
        long heaviest =
                weights.values().stream().mapToLong(HotLine::total).max().orElse(0);
        Set<Integer> recorded = new HashSet<>(weights.keySet());
        if (target > 0) {
            recorded.add(target);
        }
        int shownLine = target > 0 ? target : firstMention(file.lines(), frame.method());
        return new SourceListing(file, query.measure(), weights, heaviest, shownLine, doubt(file.lines(), recorded));
    }

    /** Returns 0 if no line of the method is recorded. */
    static int hottestLine(Scope scope, StackQuery query, Method method) {
        return query.lines(scope, FrameNames.of(method)).stream()
                .mapToInt(HotLine::line)
                .filter(line -> line > 0)
                .findFirst()
                .orElse(0);
    }

    private static int firstMention(List<String> lines, Method method) {
        return IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).contains(" " + method.name() + "("))
                        .findFirst()
                        .orElse(0)
                + 1;
    }

    private static String doubt(List<String> lines, Set<Integer> recorded) {
        if (recorded.isEmpty()) {
            return "These stacks record no line of this class.";
        }
        long misfits = recorded.stream()
                .filter(line -> line > lines.size()
                        || NO_CODE.matcher(lines.get(line - 1)).matches())
                .count();
        if (misfits == 0) {
            return "";
        }
        return "The file has no code at " + Units.count(misfits) + " of "
                + Units.count(recorded.size(), "recorded line") + ". It may not be the version that ran.";
    }
}
