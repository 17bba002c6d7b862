package contrail.views.pages.timeline;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Units;
import contrail.model.threads.spans.StackSpans;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.FrameKind;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws the levels of stacks under threads. It looks at one stack for each pixel, however many there are. */
final class StackPainter {
    private static final double LABEL_ROOM = 28;

    /** A narrower bar gets no gap to the next. */
    private static final double NARROWEST_SHAPE = 3;

    private final Drawing drawing;
    private final TimeAxis axis;
    private final Recording recording;
    private final Map<Integer, StackSpans.@Nullable Sight[]> sightsByThread = new HashMap<>();
    private final Map<StackSpans.Call, Integer> colours = new HashMap<>();

    StackPainter(Drawing drawing, TimeAxis axis, Recording recording) {
        this.drawing = drawing;
        this.axis = axis;
        this.recording = recording;
    }

    void level(Row.Stack row, Box box) {
        StackSpans.@Nullable Sight[] sights = sightsByThread.computeIfAbsent(
                row.thread(), thread -> StackSpans.of(recording, thread).sights(axis.view(), axis.pixels()));
        int level = row.level();
        for (int from = 0; from < sights.length; ) {
            int to = endOfRun(sights, level, from, 1);
            if (callAt(sights, level, from) instanceof StackSpans.Call call) {
                bar(call, new Box(axis.left() + from, box.y(), to - from, box.height()));
            }
            from = to;
        }
        drawing.probe(axis.plot(box), (x, _) -> hit(sights, level, axis.pixelAt(x)));
    }

    private void bar(StackSpans.Call call, Box box) {
        double gap = box.width() < NARROWEST_SHAPE ? 0 : 1;
        int colour = colours.computeIfAbsent(call, this::colourOf);
        drawing.fill(box.x(), box.y(), box.width() - gap, box.height(), colour);
        if (box.width() >= LABEL_ROOM) {
            Box room = box.inset(3, 0);
            String name = call.method().sourceName();
            boolean fits = TextStyle.noteWidth(name) <= room.width();
            String label = fits ? name : name.substring(name.lastIndexOf('.') + 1);
            drawing.text(label, room, TextStyle.small(Palette.on(colour)));
        }
    }

    private int colourOf(StackSpans.Call call) {
        String name = call.method().qualifiedName();
        FrameKind kind = call.isOwn() ? FrameKind.MINE : FrameKind.of(name, "", MyCode.NONE);
        return kind.colour(drawing.palette(), name.hashCode());
    }

    private @Nullable Hit hit(StackSpans.@Nullable Sight[] sights, int level, int pixel) {
        StackSpans.Sight sight = sights[pixel];
        if (sight == null || !(sight.at(level) instanceof StackSpans.Call call)) {
            return null;
        }
        int width = endOfRun(sights, level, pixel, 1) - endOfRun(sights, level, pixel, -1) - 1;
        String length = "About " + Units.duration(width * axis.nanosPerPixel()) + ", inferred from waits and samples";
        // The innermost bar stands for the wait or the sample itself, which has the whole stack.
        List<String> path = Arrays.stream(sight.path())
                .limit(level + 1L)
                .map(outer -> outer.method().qualifiedName())
                .toList();
        Focus subject = level == sight.path().length - 1
                ? new Focus.Event(sight.event())
                : new Focus.Code(path, length + ". Only the frames that are drawn are listed.");
        return new Hit(call.method().qualifiedName() + "\n" + length, subject);
    }

    /** The first pixel in this direction that shows another call. */
    private static int endOfRun(StackSpans.@Nullable Sight[] sights, int level, int pixel, int direction) {
        StackSpans.Call call = callAt(sights, level, pixel);
        int end = pixel;
        while (end >= 0 && end < sights.length && Objects.equals(callAt(sights, level, end), call)) {
            end += direction;
        }
        return end;
    }

    private static StackSpans.@Nullable Call callAt(StackSpans.@Nullable Sight[] sights, int level, int pixel) {
        StackSpans.Sight sight = sights[pixel];
        return sight == null ? null : sight.at(level);
    }
}
