package contrail.views.draw;

/**
 * How a line of text is drawn.
 *
 * @param alignment where it stands in its box, from 0 for left to 1 for right
 */
public record TextStyle(int colour, double size, boolean isBold, double alignment) {
    public static final double USUAL_SIZE = 12;
    public static final double SMALL_SIZE = 11;

    /** Of the usual size, and at the left. */
    public static TextStyle of(int colour) {
        return new TextStyle(colour, USUAL_SIZE, false, 0);
    }

    public static TextStyle small(int colour) {
        return of(colour).sized(SMALL_SIZE);
    }

    public TextStyle sized(double other) {
        return new TextStyle(colour, other, isBold, alignment);
    }

    public TextStyle bold() {
        return boldIf(true);
    }

    public TextStyle boldIf(boolean bold) {
        return new TextStyle(colour, size, bold, alignment);
    }

    public TextStyle centred() {
        return new TextStyle(colour, size, isBold, 0.5);
    }

    public TextStyle right() {
        return new TextStyle(colour, size, isBold, 1);
    }

    public double width(String text) {
        return Typeface.width(text, size, isBold);
    }

    /** The width of small text, as on an axis. */
    public static double noteWidth(String text) {
        return Typeface.width(text, SMALL_SIZE, false);
    }
}
