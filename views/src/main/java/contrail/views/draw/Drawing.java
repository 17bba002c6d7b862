package contrail.views.draw;

import contrail.model.Scope;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.ControlCharacters;
import contrail.views.focus.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of a picture in order, and the regions that answer the pointer. It is built off the FX thread, which then
 * only plays it.
 */
public final class Drawing {

    public static final double LEGEND_HEIGHT = 26;
    private static final double LEGEND_MARGIN = 10;
    private static final double SWATCH_SIZE = 10;
    private static final double LABEL_INDENT = 14;
    /** Half the width of an arrow's head, as a share of its length. */
    private static final double HEAD_SPREAD = 0.55;
    /** How much of the head's length the shaft stops short of the tip, which it would blunt. */
    private static final double SHAFT_SETBACK = 0.9;

    private static final double LINE_SPACING = 1.5;
    private static final double WIDEST_MESSAGE = 680;
    private static final double MESSAGE_HEIGHT = 68;

    /** A legend's entry. A click on it is about the subject. */
    public record Key(String label, int colour, @Nullable Target subject, boolean isDashed) {
        public Key(String label, int colour, @Nullable Target subject) {
            this(label, colour, subject, false);
        }

        public Key(String label, int colour) {
            this(label, colour, null);
        }

        /** The key of a dashed line. */
        public static Key dashed(String label, int colour) {
            return new Key(label, colour, null, true);
        }
    }

    /** Answers for the points of a region. */
    public interface Probe {
        @Nullable
        Hit at(double x, double y);
    }

    private record Region(Box box, Probe probe) {}

    private final DisplayOptions display;
    private final Box bounds;
    private final List<Consumer<Surface>> shapes = new ArrayList<>();
    private final List<Consumer<Surface>> topShapes = new ArrayList<>();
    private final List<Region> regions = new ArrayList<>();

    public Drawing(DisplayOptions display, double width, double height) {
        this.display = display;
        bounds = new Box(0, 0, width, height);
        fill(bounds, display.palette().background());
    }

    public static Drawing of(Chart chart, DisplayOptions display, double width, double height) {
        Drawing drawing = new Drawing(display, width, height);
        chart.draw(drawing, drawing.bounds);
        return drawing;
    }

    public DisplayOptions display() {
        return display;
    }

    public Palette palette() {
        return display.palette();
    }

    public Box bounds() {
        return bounds;
    }

    public void play(Surface surface) {
        shapes.forEach(shape -> shape.accept(surface));
        topShapes.forEach(shape -> shape.accept(surface));
    }

    /** Later regions lie on top. */
    public @Nullable Hit hit(double x, double y) {
        return hitAmong(regions, x, y);
    }

    /** Adds a line, which depends on x, to the tooltips that the box has so far. */
    public void addToTooltips(Box box, DoubleFunction<String> line) {
        int earlier = regions.size();
        probe(box, (x, y) -> {
            Hit hit = hitAmong(regions.subList(0, earlier), x, y);
            return hit == null
                    ? new Hit(line.apply(x), null)
                    : new Hit(hit.tooltip() + "\n" + line.apply(x), hit.subject());
        });
    }

    /** Adds a line to the tooltips that the box has so far, and a subject to those of its points that have none. */
    public void addTarget(Box box, String line, Target subject) {
        int earlier = regions.size();
        probe(box, (x, y) -> {
            Hit hit = hitAmong(regions.subList(0, earlier), x, y);
            if (hit == null) {
                return new Hit(line, subject);
            }
            return new Hit(hit.tooltip() + "\n" + line, Objects.requireNonNullElse(hit.subject(), subject));
        });
    }

    private static @Nullable Hit hitAmong(List<Region> candidates, double x, double y) {
        for (Region region : candidates.reversed()) {
            Hit hit = region.box.contains(x, y) ? region.probe.at(x, y) : null;
            if (hit != null) {
                return hit;
            }
        }
        return null;
    }

    public void probe(Box box, Probe probe) {
        regions.add(new Region(box, probe));
    }

    public void fill(Box box, int colour) {
        rounded(box, 0, colour);
    }

    public void fill(double x, double y, double width, double height, int colour) {
        fill(new Box(x, y, width, height), colour);
    }

    public void rounded(Box box, double radius, int colour) {
        if (box.width() > 0 && box.height() > 0) {
            shapes.add(surface -> surface.rectangle(box.x(), box.y(), box.width(), box.height(), radius, colour));
        }
    }

    public void outline(Box box, double width, int colour) {
        double left = box.x();
        double top = box.y();
        double right = box.right();
        double bottom = box.bottom();
        line(colour, width, false, left, top, right, top, right, bottom, left, bottom, left, top);
    }

    public void line(int colour, double width, boolean dashed, double... points) {
        shapes.add(surface -> surface.line(points, width, dashed, colour));
    }

    /** It points down for what is open, and right for what is closed. */
    public void chevron(double x, double y, boolean isOpen) {
        double[] down = {x - 4, y - 2, x, y + 2, x + 4, y - 2};
        double[] right = {x - 2, y - 4, x + 2, y, x - 2, y + 4};
        line(palette().muted(), 1.3, false, isOpen ? down : right);
    }

    public void polygon(int colour, double... points) {
        shapes.add(surface -> surface.polygon(points, colour));
    }

    /** A line with a head at its last point, which points along its last segment. */
    public void arrow(int colour, double width, boolean dashed, double... points) {
        int tip = points.length - 2;
        int beforeTip = tip - 2;
        double x = points[tip];
        double y = points[tip + 1];
        double angle = Math.atan2(y - points[beforeTip + 1], x - points[beforeTip]);
        double headLength = 6 + width;
        double dx = Math.cos(angle) * headLength;
        double dy = Math.sin(angle) * headLength;
        double[] shaft = points.clone();
        shaft[tip] -= dx * SHAFT_SETBACK;
        shaft[tip + 1] -= dy * SHAFT_SETBACK;
        double baseX = x - dx;
        double baseY = y - dy;
        double sideX = -dy * HEAD_SPREAD;
        double sideY = dx * HEAD_SPREAD;
        line(colour, width, dashed, shaft);
        polygon(colour, x, y, baseX + sideX, baseY + sideY, baseX - sideX, baseY - sideY);
    }

    public void pixels(double x, double y, int columns, int rows, int[] colours) {
        shapes.add(surface -> surface.pixels(x, y, columns, rows, colours));
    }

    /** Draws the content over everything else, also over what is drawn later. */
    public void onTop(Runnable content) {
        int first = shapes.size();
        content.run();
        List<Consumer<Surface>> added = shapes.subList(first, shapes.size());
        topShapes.addAll(added);
        added.clear();
    }

    public void clipped(Box box, Runnable content) {
        shapes.add(surface -> surface.clip(box.x(), box.y(), box.width(), box.height()));
        content.run();
        shapes.add(Surface::unclip);
    }

    /** One line, elided to the box and centred in its height. */
    public void text(String text, Box box, TextStyle style) {
        String shown = printable(Typeface.elide(display.text().shown(text), style.size(), style.isBold(), box.width()));
        if (shown.isEmpty()) {
            return;
        }
        double room = style.alignment() == 0 ? 0 : box.width() - style.width(shown);
        double x = box.x() + style.alignment() * room;
        double baseline = Math.rint(box.middle() + style.size() * 0.35);
        shapes.add(surface -> surface.text(shown, x, baseline, style.size(), style.isBold(), style.colour()));
    }

    /** Control characters, and others that XML cannot hold, become spaces. */
    private static String printable(String text) {
        StringBuilder printable = new StringBuilder();
        ControlCharacters.blanked(text).codePoints().forEach(c -> {
            boolean illegal = c == 0xFFFE || c == 0xFFFF || Character.getType(c) == Character.SURROGATE;
            printable.appendCodePoint(illegal ? ' ' : c);
        });
        return printable.toString();
    }

    public void text(String text, Box box, int colour) {
        text(text, box, TextStyle.of(colour));
    }

    /** Small muted text, as on an axis. */
    public void note(String text, Box box) {
        text(text, box, TextStyle.small(palette().muted()));
    }

    public void noteRight(String text, Box box) {
        text(text, box, TextStyle.small(palette().muted()).right());
    }

    /** Draws keys along the top of the box, then a remark in the room that is left, and returns the box below. */
    public Box legend(Box box, List<Key> keys, String remark) {
        double x = box.x() + LEGEND_MARGIN;
        for (Key key : keys) {
            double width = TextStyle.noteWidth(key.label) + 2 * LABEL_INDENT;
            Box entry = new Box(x, box.y(), Math.min(width, box.right() - x), LEGEND_HEIGHT);
            drawKey(entry, key);
            x = entry.right();
        }
        Box rest = new Box(x + 8, box.y(), box.right() - x - 8 - LEGEND_MARGIN, LEGEND_HEIGHT);
        noteRight(remark, rest);
        if (!remark.isEmpty()) {
            probe(rest, (_, _) -> new Hit(remark, null));
        }
        return box.below(LEGEND_HEIGHT);
    }

    /** Wraps at spaces, draws at most so many lines, the last of them elided, and returns the box below. */
    public Box paragraph(String text, Box box, TextStyle style, int mostLines) {
        double lineHeight = style.size() * LINE_SPACING;
        Box rest = box;
        // Masking comes first, since a line may break between a secret and its name.
        String remaining = display().text().shown(text);
        for (int line = 1; line <= mostLines && !remaining.isEmpty(); line++) {
            int end = line == mostLines ? remaining.length() : LineBreaks.atSpace(remaining, style.size(), box.width());
            text(remaining.substring(0, end), rest.top(lineHeight), style);
            remaining = remaining.substring(end).strip();
            rest = rest.below(lineHeight);
        }
        return rest;
    }

    /** Says why there is nothing to show. */
    public void empty(Box box, String reason, String advice) {
        Palette palette = palette();
        double sideMargin = Math.max(16, (box.width() - WIDEST_MESSAGE) / 2);
        double topMargin = Math.max(0, (box.height() - MESSAGE_HEIGHT) / 2);
        Box middle = box.inset(sideMargin, 0).below(topMargin);
        Box rest =
                paragraph(reason, middle, TextStyle.of(palette.text()).sized(14).centred(), 2);
        paragraph(advice, rest.below(4), TextStyle.of(palette.muted()).centred(), 3);
    }

    /** For a topic without data: whether it was not recorded, or nothing happened. */
    public void empty(Box box, Scope scope, Topic topic) {
        Coverage coverage = scope.facts().coverage(topic);
        if (coverage.recorded()) {
            empty(box, topic.label() + ": none in this selection", "");
        } else {
            empty(box, topic.label() + ": not recorded", coverage.advice());
        }
    }

    private void drawKey(Box entry, Key key) {
        double top = entry.middle() - SWATCH_SIZE / 2;
        Box border = new Box(entry.x(), top, Math.min(SWATCH_SIZE, entry.width()), SWATCH_SIZE);
        Box swatch = new Box(entry.x() + 0.5, top + 0.5, Math.min(SWATCH_SIZE - 1, entry.width()), SWATCH_SIZE - 1);
        if (key.isDashed()) {
            line(key.colour(), 1.5, true, border.x() - 4, entry.middle(), border.right() + 1, entry.middle());
        } else {
            rounded(border, 2, palette().border());
            rounded(swatch, 2, key.colour());
        }
        note(key.label(), new Box(entry.x() + LABEL_INDENT, entry.y(), entry.width() - LABEL_INDENT, LEGEND_HEIGHT));
        if (key.subject() != null) {
            probe(entry, (_, _) -> new Hit("Click to show or hide", key.subject()));
        }
    }
}
