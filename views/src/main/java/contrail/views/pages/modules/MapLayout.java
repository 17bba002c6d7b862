package contrail.views.pages.modules;

import contrail.views.draw.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Places the tiles of the map so that each has room for its whole name. */
final class MapLayout {
    /** Names are wider than high, so tiles are made about this many times as wide as they are high. */
    private static final double[] ASPECTS = {2, 3, 4.5};
    /** Added to each tile's size. The larger it is, the more alike the tiles become. */
    private static final int[] BASE_SIZES = {8, 12, 18, 27, 40, 60, 90};

    private static final double HIGHEST_ROW = 40;

    private MapLayout() {}

    /** The sizes come largest first. Where the box cannot hold all the names, the last get no place. */
    static List<Box> places(List<String> names, int[] sizes, Box box) {
        for (int base : BASE_SIZES) {
            double[] weights =
                    Arrays.stream(sizes).mapToDouble(size -> size + base).toArray();
            for (double aspect : ASPECTS) {
                List<Box> places = treemap(weights, box, aspect);
                if (IntStream.range(0, names.size()).allMatch(i -> Tile.holds(names.get(i), places.get(i)))) {
                    return places;
                }
            }
        }
        return rows(names, box);
    }

    private static List<Box> treemap(double[] weights, Box box, double aspect) {
        Box narrowed = new Box(0, box.y(), box.width() / aspect, box.height());
        return Treemap.tile(weights, narrowed).stream()
                .map(tile -> new Box(box.x() + tile.x() * aspect, tile.y(), tile.width() * aspect, tile.height()))
                .toList();
    }

    /** The densest layout: like words on a page, with each row stretched to the full width. */
    private static List<Box> rows(List<String> names, Box box) {
        List<List<Double>> rows = new ArrayList<>();
        double used = 0;
        for (String name : names) {
            double width = Math.min(box.width(), Tile.widthFor(name));
            if (rows.isEmpty() || used + width > box.width()) {
                rows.add(new ArrayList<>());
                used = 0;
            }
            rows.getLast().add(width);
            used += width;
        }
        int shownRows = Math.clamp((long) (box.height() / Tile.LOWEST), 0, rows.size());
        double height = Math.min(HIGHEST_ROW, box.height() / Math.max(1, shownRows));
        List<Box> places = new ArrayList<>();
        for (int row = 0; row < shownRows; row++) {
            List<Double> widths = rows.get(row);
            double spare = (box.width()
                            - widths.stream().mapToDouble(Double::doubleValue).sum())
                    / widths.size();
            double x = box.x();
            for (double width : widths) {
                places.add(new Box(x, box.y() + row * height, width + spare, height));
                x += width + spare;
            }
        }
        return places;
    }
}
