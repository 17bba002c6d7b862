package contrail.model.topics.stacks;

import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import java.util.ArrayList;
import java.util.List;

/** Divides a stack into the frames that a reader needs first, and runs of other people's frames that can be folded. */
public final class FoldedStack {
    /** Frames that follow each other, innermost first. */
    public record Run(List<Frame> frames, boolean isFolded) {}

    /** So many frames are shown from where the stack leaves the JDK. They say what the thread was doing. */
    private static final int NEAREST_FRAMES = 3;
    /** So many frames are shown of a stack that has none of the user's. */
    private static final int FRAMES_WITHOUT_MINE = 16;

    private static final int SHORTEST_FOLD = 3;

    private FoldedStack() {}

    /** The runs together are the whole stack, which is given innermost first. */
    public static List<Run> of(List<Frame> stack, MyCode myCode) {
        boolean[] needed = needed(stack.stream()
                .map(frame -> CodeKind.of(frame.method().qualifiedName(), myCode))
                .toList());
        List<Run> runs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= stack.size(); end++) {
            if (end == stack.size() || needed[end] != needed[start]) {
                runs.add(new Run(stack.subList(start, end), !needed[start] && end - start >= SHORTEST_FOLD));
                start = end;
            }
        }
        return runs;
    }

    private static boolean[] needed(List<CodeKind> kinds) {
        int outsideJdk = (int) kinds.stream()
                .takeWhile(kind -> kind == CodeKind.JDK || kind == CodeKind.NATIVE)
                .count();
        boolean hasMine = kinds.contains(CodeKind.MINE);
        boolean[] needed = new boolean[kinds.size()];
        for (int i = 0; i < needed.length; i++) {
            boolean isNearest = i == 0 || (i >= outsideJdk - 1 && i < outsideJdk + NEAREST_FRAMES);
            boolean isCalledByMine = i + 1 < needed.length && kinds.get(i + 1) == CodeKind.MINE;
            needed[i] = isNearest
                    || isCalledByMine
                    || kinds.get(i) == CodeKind.MINE
                    || (!hasMine && i < FRAMES_WITHOUT_MINE);
        }
        return needed;
    }
}
