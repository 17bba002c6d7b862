package contrail.views.pages.modules;

import contrail.views.draw.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a box into tiles whose areas follow their weights, as near to square as a strip at a time allows. */
final class Treemap {
    private final double[] weights;
    private final List<Box> tiles = new ArrayList<>();
    private Box rest;
    private double restWeight;

    private Treemap(double[] weights, Box box) {
        this.weights = weights;
        rest = box;
        restWeight = Arrays.stream(weights).sum();
    }

    /** The weights are positive, largest first. */
    static List<Box> tile(double[] weights, Box box) {
        Treemap treemap = new Treemap(weights, box);
        while (treemap.tiles.size() < weights.length) {
            treemap.addStrip();
        }
        return treemap.tiles;
    }

    /** Lays the next tiles along the shorter side of what is left, for as long as each makes the strip squarer. */
    private void addStrip() {
        int first = tiles.size();
        int end = first + 1;
        double sum = weights[first];
        while (end < weights.length
                && worstAspect(first, end, sum + weights[end]) <= worstAspect(first, end - 1, sum)) {
            sum += weights[end++];
        }
        boolean upright = rest.width() >= rest.height();
        double thickness = sum / restWeight * Math.max(rest.width(), rest.height());
        double along = 0;
        for (int i = first; i < end; i++) {
            double length = shorterSide() * weights[i] / sum;
            if (upright) {
                tiles.add(new Box(rest.x(), rest.y() + along, thickness, length));
            } else {
                tiles.add(new Box(rest.x() + along, rest.y(), length, thickness));
            }
            along += length;
        }
        rest = upright
                ? new Box(rest.x() + thickness, rest.y(), rest.width() - thickness, rest.height())
                : rest.below(thickness);
        restWeight -= sum;
    }

    /** The highest ratio of long to short side in a strip of the tiles from the first to the last, which weigh this sum. */
    private double worstAspect(int first, int last, double sum) {
        double side = shorterSide();
        double areaPerWeight = rest.width() * rest.height() / restWeight;
        double thickness = sum * areaPerWeight / side;
        double longest = side * weights[first] / sum;
        double shortest = side * weights[last] / sum;
        return Math.max(longest / thickness, thickness / shortest);
    }

    private double shorterSide() {
        return Math.min(rest.width(), rest.height());
    }
}
