package contrail.views.draw;

/** Where a drawing is played. Colours are ARGB, and points alternate x and y. */
public interface Surface {
    void rectangle(double x, double y, double width, double height, double radius, int colour);

    void line(double[] points, double width, boolean dashed, int colour);

    void polygon(double[] points, int colour);

    void text(String text, double x, double baseline, double size, boolean bold, int colour);

    /** A dense strip, one colour per unit of area, row by row. */
    void pixels(double x, double y, int columns, int rows, int[] colours);

    /** Holds until {@link #unclip}. Clips do not nest. */
    void clip(double x, double y, double width, double height);

    void unclip();
}
