package contrail.views.pages.modules;

import contrail.views.draw.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a box into tiles whose areas follow their weights, as near to square as a row at a time allows. */
final class Treemap {
    private Treemap() {}

    /** The weights are positive, largest first. */
    static List<Box> tile(double[] weights, Box box) {
        List<Box> tiles = new ArrayList<>();
        double left = Arrays.stream(weights).sum();
        Box rest = box;
        for (int first = 0, end = 1; first < weights.length; first = end++) {
            boolean column = rest.width() >= rest.height();
            double side = column ? rest.height() : rest.width();
            double areaPerWeight = rest.width() * rest.height() / left;
            double sum = weights[first];
            while (end < weights.length
                    && worst(weights[first], weights[end], sum + weights[end], areaPerWeight, side)
                            <= worst(weights[first], weights[end - 1], sum, areaPerWeight, side)) {
                sum += weights[end++];
            }
            double thickness = sum / left * (column ? rest.width() : rest.height());
            double along = 0;
            for (int i = first; i < end; i++) {
                double length = side * weights[i] / sum;
                tiles.add(
                        column
                                ? new Box(rest.x(), rest.y() + along, thickness, length)
                                : new Box(rest.x() + along, rest.y(), length, thickness));
                along += length;
            }
            rest = column
                    ? new Box(rest.x() + thickness, rest.y(), rest.width() - thickness, rest.height())
                    : rest.below(thickness);
            left -= sum;
        }
        return tiles;
    }

    private static double worst(double largest, double smallest, double sum, double areaPerWeight, double side) {
        double thickness = sum * areaPerWeight / side;
        return Math.max(side * largest / sum / thickness, thickness / (side * smallest / sum));
    }
}
