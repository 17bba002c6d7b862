package contrail.views.draw;

/** A rectangle in a drawing. */
public record Box(double x, double y, double width, double height) {
    public double right() {
        return x + width;
    }

    public double bottom() {
        return y + height;
    }

    public double middle() {
        return y + height / 2;
    }

    public boolean contains(double px, double py) {
        return px >= x && px < right() && py >= y && py < bottom();
    }

    public Box inset(double horizontal, double vertical) {
        return new Box(
                x + horizontal, y + vertical, Math.max(0, width - 2 * horizontal), Math.max(0, height - 2 * vertical));
    }

    /** What is left under a band at the top. */
    public Box below(double band) {
        return new Box(x, y + band, width, Math.max(0, height - band));
    }

    public Box top(double band) {
        return new Box(x, y, width, band);
    }
}
