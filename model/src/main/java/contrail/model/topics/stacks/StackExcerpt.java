package contrail.model.topics.stacks;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.threads.waits.BlockingCall;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Shortens a stack to what a reader needs: the call that waits, the nearest frames, and the user's own code with what it calls. */
public final class StackExcerpt {
    private static final int NEAREST_FRAMES = 3;
    private static final int CALLED_FRAMES = 2;
    private static final int MOST_LINES = 24;

    private StackExcerpt() {}

    /** Innermost first. Each run of frames that is left out becomes one line. */
    public static List<String> of(Recording recording, List<Frame> whole) {
        return of(recording, whole, MyCode.NONE);
    }

    /** Likewise, and keeps the frames of these packages too. */
    public static List<String> of(Recording recording, List<Frame> whole, MyCode myCode) {
        List<Frame> stack = Frame.withoutLambdaClasses(whole);
        CodeOwners owners = CodeOwners.of(recording);
        List<Method> own = owners.own(stack);
        int inJdk = (int) stack.stream()
                .takeWhile(frame -> owners.is(KnownFrames.JDK, frame.method()))
                .count();
        int first = inJdk == stack.size() ? 0 : Math.max(0, inJdk - 1);
        List<String> lines = new ArrayList<>();
        int skipped = 0;
        // The frames just above a socket are a driver's buffers, which say less than the call into the driver.
        int nearest = BlockingCall.in(stack) instanceof BlockingCall call
                        && call.kind().isOnSocket()
                ? 0
                : NEAREST_FRAMES;
        IntPredicate isOwn = i -> i < stack.size()
                && (myCode.isMine(stack.get(i).method().qualifiedName())
                        || own.contains(CodeOwners.withoutOverload(stack.get(i).method())));
        IntPredicate matters = i -> i <= first + nearest
                || own.isEmpty()
                || IntStream.rangeClosed(i, i + CALLED_FRAMES).anyMatch(isOwn);
        for (int i = first; i < stack.size(); i++) {
            // A line for one frame that is left out would save nothing.
            boolean shown = matters.test(i) || (skipped == 0 && matters.test(i + 1));
            if (shown && lines.size() < MOST_LINES) {
                addGap(lines, skipped);
                skipped = 0;
                lines.add(line(stack.get(i)));
            } else {
                skipped++;
            }
        }
        addGap(lines, skipped);
        return lines;
    }

    /** The line that stands for a frame, as Java writes it and IDEs link it. */
    public static String line(Frame frame) {
        return "at " + new Frame(FrameNames.stable(frame.method()), frame.line());
    }

    private static void addGap(List<String> lines, int frames) {
        if (frames > 0) {
            lines.add("... " + Units.count(frames) + " more");
        }
    }

    /** The same without packages, for a narrow pane. */
    public static String label(Frame frame) {
        return FrameNames.stable(frame.method()).shortName() + (frame.line() > 0 ? ":" + frame.line() : "");
    }
}
