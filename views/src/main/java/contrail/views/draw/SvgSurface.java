package contrail.views.draw;

import java.io.StringWriter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** SVG without ids, scripts or links, so that several can stand in one page. Text stays text. */
public final class SvgSurface implements Surface {
    private final XMLStreamWriter xml;

    private SvgSurface(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static String render(Drawing drawing) {
        StringWriter out = new StringWriter();
        try {
            SvgSurface surface =
                    new SvgSurface(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out));
            double width = drawing.bounds().width();
            double height = drawing.bounds().height();
            surface.open(
                    "svg",
                    "xmlns",
                    "http://www.w3.org/2000/svg",
                    "width",
                    width,
                    "height",
                    height,
                    "viewBox",
                    numbers(0, 0, width, height),
                    "font-family",
                    "Roboto, Arial, Helvetica, sans-serif");
            drawing.play(surface);
            surface.close("");
            surface.xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return out.toString();
    }

    @Override
    public void rectangle(double x, double y, double width, double height, double radius, int colour) {
        open(
                        "rect",
                        "x",
                        x,
                        "y",
                        y,
                        "width",
                        width,
                        "height",
                        height,
                        "rx",
                        radius,
                        "fill",
                        colour(colour),
                        "opacity",
                        (colour >>> 24) / 255.0)
                .close("");
    }

    @Override
    public void line(double[] points, double width, boolean dashed, int colour) {
        open(
                        "polyline",
                        "points",
                        numbers(points),
                        "fill",
                        "none",
                        "stroke",
                        colour(colour),
                        "stroke-width",
                        width,
                        "stroke-linejoin",
                        "round",
                        "stroke-dasharray",
                        dashed ? "6 4" : "none",
                        "opacity",
                        (colour >>> 24) / 255.0)
                .close("");
    }

    @Override
    public void polygon(double[] points, int colour) {
        open("polygon", "points", numbers(points), "fill", colour(colour), "opacity", (colour >>> 24) / 255.0)
                .close("");
    }

    @Override
    public void text(String text, double x, double baseline, double size, boolean bold, int colour) {
        open(
                        "text",
                        "x",
                        x,
                        "y",
                        baseline,
                        "font-size",
                        size,
                        "font-weight",
                        bold ? "bold" : "normal",
                        "fill",
                        colour(colour))
                .close(text);
    }

    /** A path per colour, in which equal neighbouring columns are one. */
    @Override
    public void pixels(double x, double y, int columns, int rows, int[] colours) {
        Map<Integer, StringBuilder> paths = new TreeMap<>();
        for (int first = 0, end = 1; first < columns; first = end++) {
            while (end < columns && sameColumn(colours, columns, first, end)) {
                end++;
            }
            for (int top = 0, bottom = 1; top < rows; top = bottom++) {
                int colour = colours[top * columns + first];
                while (bottom < rows && colours[bottom * columns + first] == colour) {
                    bottom++;
                }
                paths.computeIfAbsent(colour, _ -> new StringBuilder())
                        .append("M" + first + " " + top + "h" + (end - first) + "V" + bottom + "H" + first + "z");
            }
        }
        paths.remove(0);
        paths.forEach((colour, path) -> open(
                        "path",
                        "transform",
                        "translate(" + numbers(x, y) + ")",
                        "shape-rendering",
                        "crispEdges",
                        "fill",
                        colour(colour),
                        "d",
                        path)
                .close(""));
    }

    @Override
    public void clip(double x, double y, double width, double height) {
        open("svg", "x", x, "y", y, "width", width, "height", height, "viewBox", numbers(x, y, width, height));
    }

    @Override
    public void unclip() {
        close("");
    }

    private static boolean sameColumn(int[] colours, int columns, int a, int b) {
        for (int row = 0; row < colours.length; row += columns) {
            if (colours[row + a] != colours[row + b]) {
                return false;
            }
        }
        return true;
    }

    private SvgSurface open(String element, Object... attributes) {
        try {
            xml.writeStartElement(element);
            for (int i = 0; i < attributes.length; i += 2) {
                xml.writeAttribute(
                        attributes[i].toString(),
                        attributes[i + 1] instanceof Double number ? numbers(number) : attributes[i + 1].toString());
            }
            return this;
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private void close(String text) {
        try {
            xml.writeCharacters(text);
            xml.writeEndElement();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String numbers(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> value == Math.rint(value)
                        ? Long.toString((long) value)
                        : Double.toString(Math.round(value * 100) / 100.0))
                .collect(Collectors.joining(" "));
    }

    private static String colour(int argb) {
        return "#" + HexFormat.of().toHexDigits(argb).substring(2);
    }
}
