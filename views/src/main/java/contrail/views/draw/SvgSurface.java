package contrail.views.draw;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** SVG without ids, scripts or links, so that several can stand in one page. Text stays text. */
public final class SvgSurface implements Surface {
    private static final int TRANSPARENT = 0;

    private final SvgWriter svg = new SvgWriter();

    private SvgSurface() {}

    public static String render(Drawing drawing) {
        SvgSurface surface = new SvgSurface();
        Box bounds = drawing.bounds();
        surface.svg
                .start("svg")
                .set("xmlns", "http://www.w3.org/2000/svg")
                .size(bounds.width(), bounds.height())
                .set("viewBox", 0, 0, bounds.width(), bounds.height())
                .set("font-family", "Roboto, Arial, Helvetica, sans-serif");
        drawing.play(surface);
        surface.svg.end();
        return surface.svg.finish();
    }

    @Override
    public void rectangle(double x, double y, double width, double height, double radius, int colour) {
        svg.start("rect")
                .at(x, y)
                .size(width, height)
                .set("rx", radius)
                .colour("fill", colour)
                .opacityOf(colour)
                .end();
    }

    @Override
    public void line(double[] points, double width, boolean dashed, int colour) {
        svg.start("polyline")
                .set("points", points)
                .set("fill", "none")
                .colour("stroke", colour)
                .set("stroke-width", width)
                .set("stroke-linejoin", "round")
                .set("stroke-dasharray", dashed ? "6 4" : "none")
                .opacityOf(colour)
                .end();
    }

    @Override
    public void polygon(double[] points, int colour) {
        svg.start("polygon")
                .set("points", points)
                .colour("fill", colour)
                .opacityOf(colour)
                .end();
    }

    @Override
    public void text(String text, double x, double baseline, double size, boolean bold, int colour) {
        svg.start("text")
                .at(x, baseline)
                .set("font-size", size)
                .set("font-weight", bold ? "bold" : "normal")
                // Where the reader lacks the font, another is fitted into the room that was measured.
                .set("textLength", Typeface.width(text, size, bold))
                .set("lengthAdjust", "spacingAndGlyphs")
                .colour("fill", colour)
                .text(text)
                .end();
    }

    /** Writes one path per colour. Neighbouring columns that are equal share their rectangles. */
    @Override
    public void pixels(double x, double y, int columns, int rows, int[] colours) {
        Map<Integer, StringBuilder> paths = new TreeMap<>();
        int left = 0;
        for (int column = 1; column <= columns; column++) {
            if (column == columns || !sameColumn(colours, columns, left, column)) {
                addRectangles(paths, left, column - left, columnOf(colours, columns, rows, left));
                left = column;
            }
        }
        paths.remove(TRANSPARENT);
        paths.forEach((colour, path) -> svg.start("path")
                .set("transform", "translate(" + SvgWriter.numbers(x, y) + ")")
                .set("shape-rendering", "crispEdges")
                .colour("fill", colour)
                .set("d", path.toString())
                .end());
    }

    /** A nested svg element clips what it holds, and needs no id. */
    @Override
    public void clip(double x, double y, double width, double height) {
        svg.start("svg").at(x, y).size(width, height).set("viewBox", x, y, width, height);
    }

    @Override
    public void unclip() {
        svg.end();
    }

    /** Adds a rectangle for each run of one colour down the column. */
    private static void addRectangles(Map<Integer, StringBuilder> paths, int left, int width, int[] column) {
        int top = 0;
        for (int row = 1; row <= column.length; row++) {
            if (row == column.length || column[row] != column[top]) {
                StringBuilder path = paths.computeIfAbsent(column[top], _ -> new StringBuilder());
                path.append("M" + left + " " + top + "h" + width + "V" + row + "H" + left + "z");
                top = row;
            }
        }
    }

    private static int[] columnOf(int[] colours, int columns, int rows, int column) {
        return IntStream.range(0, rows)
                .map(row -> colours[row * columns + column])
                .toArray();
    }

    private static boolean sameColumn(int[] colours, int columns, int a, int b) {
        for (int rowStart = 0; rowStart < colours.length; rowStart += columns) {
            if (colours[rowStart + a] != colours[rowStart + b]) {
                return false;
            }
        }
        return true;
    }
}
