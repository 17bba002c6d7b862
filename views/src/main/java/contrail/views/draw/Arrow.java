package contrail.views.draw;

/** The two shapes of an arrow. In both, x and y alternate. */
record Arrow(double[] shaft, double[] head) {
    /** Half the width of the head, as a share of its length. */
    private static final double HEAD_SPREAD = 0.55;
    /** How much of the head's length the shaft stops short of the tip, which it would blunt. */
    private static final double SHAFT_SETBACK = 0.9;

    /** The head points along the last segment. */
    static Arrow along(double[] points, double lineWidth) {
        int tip = points.length - 2;
        int beforeTip = tip - 2;
        double x = points[tip];
        double y = points[tip + 1];
        double angle = Math.atan2(y - points[beforeTip + 1], x - points[beforeTip]);
        double headLength = 6 + lineWidth;
        double dx = Math.cos(angle) * headLength;
        double dy = Math.sin(angle) * headLength;
        double[] shaft = points.clone();
        shaft[tip] -= dx * SHAFT_SETBACK;
        shaft[tip + 1] -= dy * SHAFT_SETBACK;
        double baseX = x - dx;
        double baseY = y - dy;
        double sideX = -dy * HEAD_SPREAD;
        double sideY = dx * HEAD_SPREAD;
        return new Arrow(shaft, new double[] {x, y, baseX + sideX, baseY + sideY, baseX - sideX, baseY - sideY});
    }
}
