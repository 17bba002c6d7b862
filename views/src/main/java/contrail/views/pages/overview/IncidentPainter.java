package contrail.views.pages.overview;

import contrail.model.TimeRange;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Draws findings on a time axis: a numbered tag for each, over a shade that runs down through the tracks. */
final class IncidentPainter {
    static final double ROW_HEIGHT = 20;

    private static final int MOST_ROWS = 3;
    private static final int MOST_TAGS = 30;
    private static final double NARROWEST_TAG = 20;
    private static final double SHADE_OPACITY = 0.12;

    /** A shade over more of the view than this would mark nothing, so such a finding has only its tag. */
    private static final double WIDEST_SHADE = 0.85;

    /** The span is the finding's time. The tag is as wide, or wider where its number needs that. */
    private record Placed(IncidentMark mark, TimeRange range, Box span, Box tag) {}

    private final Drawing drawing;
    private final TimeAxis axis;
    private final Box box;
    private final List<Placed> placed = new ArrayList<>();

    /** The tags stand along the top of the box. Where they crowd, those of the lowest rank are left out. */
    IncidentPainter(Drawing drawing, TimeAxis axis, Box box, List<IncidentMark> marks) {
        this.drawing = drawing;
        this.axis = axis;
        this.box = box;
        for (IncidentMark mark : marks) {
            TimeRange range = mark.range();
            if (range != null && placed.size() < MOST_TAGS && axis.view().touches(range)) {
                place(mark, range);
            }
        }
    }

    /** The room that the tags take. */
    double height() {
        return placed.stream()
                .mapToDouble(one -> one.tag.bottom() + 1 - box.y())
                .max()
                .orElse(0);
    }

    /** Comes before the tracks, so that their colours stay true. */
    void shade() {
        for (Placed one : placed.reversed()) {
            if (isShaded(one)) {
                int colour = one.mark.colour(drawing.palette());
                Box shade = shadeOf(one);
                drawing.fill(shade, Palette.translucent(colour, SHADE_OPACITY));
                drawing.fill(shade.x(), shade.y(), 1, shade.height(), Palette.translucent(colour, 0.6));
                drawing.fill(shade.right() - 1, shade.y(), 1, shade.height(), Palette.translucent(colour, 0.6));
            }
        }
    }

    /** Comes after the tracks, to whose tooltips it adds. */
    void tag() {
        if (!placed.isEmpty()) {
            drawing.text(
                    "Findings",
                    axis.gutter(box.top(ROW_HEIGHT + 2)),
                    TextStyle.of(drawing.palette().text()).bold());
        }
        for (Placed one : placed) {
            if (isShaded(one)) {
                String line = "Finding " + one.mark.number() + ": " + one.mark.name();
                drawing.addTarget(shadeOf(one), line, new Target.Finding(one.mark.position()));
            }
        }
        placed.forEach(this::drawTag);
    }

    /** Frames the finding that has exactly this time, and returns whether there is one. */
    boolean outline(TimeRange selected) {
        Optional<Placed> match =
                placed.stream().filter(one -> one.range.equals(selected)).findFirst();
        match.ifPresent(one ->
                drawing.outline(one.span.inset(0, 1), 2, drawing.palette().accent()));
        return match.isPresent();
    }

    private void place(IncidentMark mark, TimeRange range) {
        Box span = axis.bar(range.startNanos(), range.endNanos(), box);
        double width = Math.max(NARROWEST_TAG, span.width());
        double rightmost = Math.max(axis.left(), axis.left() + axis.pixels() - width);
        double x = Math.clamp(Math.floor(span.x() - (width - span.width()) / 2), axis.left(), rightmost);
        for (int row = 0; row < MOST_ROWS; row++) {
            Box tag = new Box(x, box.y() + 3 + row * ROW_HEIGHT, width, ROW_HEIGHT - 3);
            if (placed.stream().noneMatch(other -> overlap(other.tag, tag))) {
                placed.add(new Placed(mark, range, span, tag));
                return;
            }
        }
    }

    private static boolean overlap(Box one, Box other) {
        return one.y() == other.y() && one.x() < other.right() && other.x() < one.right();
    }

    private boolean isShaded(Placed one) {
        return one.mark.severity() != Finding.Severity.INFO && one.span.width() < WIDEST_SHADE * axis.pixels();
    }

    private Box shadeOf(Placed one) {
        return one.span.below(one.tag.middle() - box.y());
    }

    private void drawTag(Placed one) {
        IncidentMark mark = one.mark;
        int colour = mark.colour(drawing.palette());
        TextStyle style = TextStyle.small(Palette.on(colour)).bold();
        String named = mark.number() + "  " + mark.name();
        String timed = named + ", " + Units.duration(one.range.lengthNanos());
        Box room = one.tag.inset(6, 0);
        drawing.rounded(one.tag, 3, colour);
        Stream.of(timed, named)
                .filter(label -> style.width(label) <= room.width())
                .findFirst()
                .ifPresentOrElse(
                        label -> drawing.text(label, room, style),
                        () -> drawing.text(mark.number(), one.tag, style.centred()));
        String tooltip = String.join(
                "\n",
                "Finding " + mark.number() + ", " + mark.severity() + ": " + mark.name(),
                drawing.display().range(one.range),
                "Click to select it, or double-click to open its page");
        drawing.probe(one.tag, (_, _) -> new Hit(tooltip, new Target.Finding(mark.position())));
    }
}
