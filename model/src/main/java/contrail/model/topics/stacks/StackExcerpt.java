package contrail.model.topics.stacks;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import java.util.ArrayList;
import java.util.List;

/** Shortens a stack to what a reader needs: the call that waits, the nearest frames, and the user's own code. */
public final class StackExcerpt {
    private static final int NEAREST_FRAMES = 3;
    private static final int MOST_LINES = 16;

    private StackExcerpt() {}

    /** Innermost first. Each run of frames that is left out becomes one line. */
    public static List<String> of(Recording recording, List<Frame> whole) {
        return of(recording, whole, MyCode.NONE);
    }

    /** Likewise, and keeps the frames of these packages too. */
    public static List<String> of(Recording recording, List<Frame> whole, MyCode myCode) {
        List<Frame> stack = withoutLambdaClasses(whole);
        CodeOwners owners = CodeOwners.of(recording);
        List<Method> own = owners.own(stack);
        int inJdk = (int) stack.stream()
                .takeWhile(frame -> owners.is(KnownFrames.JDK, frame.method()))
                .count();
        int first = inJdk == stack.size() ? 0 : Math.max(0, inJdk - 1);
        List<String> lines = new ArrayList<>();
        int skipped = 0;
        for (int i = first; i < stack.size(); i++) {
            Frame frame = stack.get(i);
            boolean shown = i <= first + NEAREST_FRAMES
                    || own.isEmpty()
                    || myCode.isMine(frame.method().qualifiedName())
                    || own.contains(CodeOwners.withoutOverload(frame.method()));
            if (shown && lines.size() < MOST_LINES) {
                addGap(lines, skipped);
                skipped = 0;
                lines.add(label(frame));
            } else {
                skipped++;
            }
        }
        addGap(lines, skipped);
        return lines;
    }

    /** The classes that the JVM generates to call lambdas say nothing. */
    public static List<Frame> withoutLambdaClasses(List<Frame> stack) {
        return stack.stream()
                .filter(frame -> !frame.method().className().contains("$$Lambda"))
                .toList();
    }

    /** The line that stands for a frame. */
    public static String label(Frame frame) {
        return FrameNames.stable(frame.method()).shortName() + (frame.line() > 0 ? ":" + frame.line() : "");
    }

    private static void addGap(List<String> lines, int frames) {
        if (frames > 0) {
            lines.add("… " + Units.count(frames, "frame"));
        }
    }
}
