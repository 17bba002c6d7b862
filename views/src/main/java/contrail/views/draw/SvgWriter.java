package contrail.views.draw;

import java.io.StringWriter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes SVG elements, with numbers to two decimals. */
final class SvgWriter {
    private interface XmlStep {
        void run() throws XMLStreamException;
    }

    private final StringWriter out = new StringWriter();
    private final XMLStreamWriter xml;

    SvgWriter() {
        try {
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    SvgWriter start(String element) {
        return write(() -> xml.writeStartElement(element));
    }

    SvgWriter set(String attribute, String value) {
        return write(() -> xml.writeAttribute(attribute, value));
    }

    SvgWriter set(String attribute, double... values) {
        return set(attribute, numbers(values));
    }

    SvgWriter at(double x, double y) {
        return set("x", x).set("y", y);
    }

    SvgWriter size(double width, double height) {
        return set("width", width).set("height", height);
    }

    /** Sets the colour without its alpha, which {@link #opacityOf} sets. */
    SvgWriter colour(String attribute, int argb) {
        return set(attribute, "#" + HexFormat.of().toHexDigits(argb).substring(2));
    }

    SvgWriter opacityOf(int argb) {
        return set("opacity", (argb >>> 24) / 255.0);
    }

    SvgWriter text(String text) {
        return write(() -> xml.writeCharacters(text));
    }

    void end() {
        write(xml::writeEndElement);
    }

    String finish() {
        write(xml::close);
        return out.toString();
    }

    static String numbers(double... values) {
        return Arrays.stream(values).mapToObj(SvgWriter::number).collect(Collectors.joining(" "));
    }

    private static String number(double value) {
        return value == Math.rint(value)
                ? Long.toString((long) value)
                : Double.toString(Math.round(value * 100) / 100.0);
    }

    private SvgWriter write(XmlStep step) {
        try {
            step.run();
            return this;
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }
}
