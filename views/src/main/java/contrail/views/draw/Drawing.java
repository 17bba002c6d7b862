package contrail.views.draw;

import contrail.model.Scope;
import contrail.model.facts.Coverage;
import contrail.model.facts.Topic;
import contrail.views.focus.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shapes in order, and what lies where. It is built off the FX thread, which then only plays it. */
public final class Drawing {

    public static final double LEGEND_HEIGHT = 26;

    /** A legend's entry. A click on it is about the subject. */
    public record Key(String label, int colour, @Nullable Target subject) {
        public Key(String label, int colour) {
            this(label, colour, null);
        }
    }

    /** Answers for the points of a region. */
    public interface Probe {
        @Nullable
        Hit at(double x, double y);
    }

    private final DisplayOptions display;
    private final Box bounds;
    private final List<Consumer<Surface>> shapes = new ArrayList<>();
    private final List<Map.Entry<Box, Probe>> probes = new ArrayList<>();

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
    }

    /** Later regions lie on top. */
    public @Nullable Hit hit(double x, double y) {
        return probes.reversed().stream()
                .filter(probe -> probe.getKey().contains(x, y))
                .map(probe -> probe.getValue().at(x, y))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    public void probe(Box box, Probe probe) {
        probes.add(Map.entry(box, probe));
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
        line(
                colour,
                width,
                false,
                box.x(),
                box.y(),
                box.right(),
                box.y(),
                box.right(),
                box.bottom(),
                box.x(),
                box.bottom(),
                box.x(),
                box.y());
    }

    public void line(int colour, double width, boolean dashed, double... points) {
        shapes.add(surface -> surface.line(points, width, dashed, colour));
    }

    public void polygon(int colour, double... points) {
        shapes.add(surface -> surface.polygon(points, colour));
    }

    /** A line with a head at its last point. */
    public void arrow(int colour, double width, boolean dashed, double... points) {
        int last = points.length - 2;
        double angle = Math.atan2(points[last + 1] - points[last - 1], points[last] - points[last - 2]);
        double head = 6 + width;
        double dx = Math.cos(angle) * head;
        double dy = Math.sin(angle) * head;
        double[] shaft = points.clone();
        shaft[last] -= dx * 0.9;
        shaft[last + 1] -= dy * 0.9;
        line(colour, width, dashed, shaft);
        polygon(
                colour,
                points[last],
                points[last + 1],
                points[last] - dx - dy * 0.55,
                points[last + 1] - dy + dx * 0.55,
                points[last] - dx + dy * 0.55,
                points[last + 1] - dy - dx * 0.55);
    }

    public void pixels(double x, double y, int columns, int rows, int[] colours) {
        shapes.add(surface -> surface.pixels(x, y, columns, rows, colours));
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
        double room = style.alignment() == 0 ? 0 : box.width() - Typeface.width(shown, style.size(), style.isBold());
        double x = box.x() + style.alignment() * room;
        double baseline = Math.rint(box.middle() + style.size() * 0.35);
        shapes.add(surface -> surface.text(shown, x, baseline, style.size(), style.isBold(), style.colour()));
    }

    /** Characters that XML cannot hold become spaces. */
    private static String printable(String text) {
        StringBuilder printable = new StringBuilder();
        text.codePoints().forEach(c -> {
            boolean illegal = c < ' ' || c == 0xFFFE || c == 0xFFFF || Character.getType(c) == Character.SURROGATE;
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
        double x = box.x() + 10;
        for (Key key : keys) {
            Box entry = new Box(
                    x, box.y(), Math.min(Typeface.width(key.label, 11, false) + 28, box.right() - x), LEGEND_HEIGHT);
            rounded(
                    new Box(x, entry.middle() - 5, Math.min(10, entry.width()), 10),
                    2,
                    palette().border());
            rounded(new Box(x + 0.5, entry.middle() - 4.5, Math.min(9, entry.width()), 9), 2, key.colour);
            note(key.label, new Box(x + 14, box.y(), entry.width() - 14, LEGEND_HEIGHT));
            probe(entry, (_, _) -> key.subject == null ? null : new Hit("Click to show or hide", key.subject));
            x = entry.right();
        }
        Box rest = new Box(x + 8, box.y(), box.right() - x - 18, LEGEND_HEIGHT);
        noteRight(remark, rest);
        probe(rest, (_, _) -> remark.isEmpty() ? null : new Hit(remark, null));
        return box.below(LEGEND_HEIGHT);
    }

    /** Wraps at spaces, draws at most so many lines, and returns the box below. */
    public Box paragraph(String text, Box box, TextStyle style, int mostLines) {
        double size = style.size();
        Box rest = box;
        String left = text;
        for (int line = 1; line <= mostLines && !left.isEmpty(); line++) {
            String fitting = Typeface.elide(left, size, false, box.width());
            int end = fitting.equals(left) || line == mostLines
                    ? left.length()
                    : fitting.lastIndexOf(' ') > 0 ? fitting.lastIndexOf(' ') : Math.max(1, fitting.length() - 1);
            text(left.substring(0, end), rest.top(size * 1.5), style);
            left = left.substring(end).strip();
            rest = rest.below(size * 1.5);
        }
        return rest;
    }

    /** Says why there is nothing to show. */
    public void empty(Box box, String reason, String advice) {
        Box middle = box.inset(Math.max(16, box.width() / 2 - 340), 0).below(Math.max(0, box.height() / 2 - 34));
        Box below = paragraph(
                        reason, middle, TextStyle.of(palette().text()).sized(14).centred(), 2)
                .below(4);
        paragraph(advice, below, TextStyle.of(palette().muted()).centred(), 3);
    }

    /** For a topic without data: whether it was not recorded, or nothing happened. */
    public void empty(Box box, Scope scope, Topic topic) {
        Coverage coverage = scope.facts().coverage(topic);
        empty(
                box,
                topic.label() + (coverage.recorded() ? ": none in this selection" : ": not recorded"),
                coverage.recorded() ? "" : coverage.advice());
    }
}
