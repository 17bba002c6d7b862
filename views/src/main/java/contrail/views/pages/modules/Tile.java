package contrail.views.pages.modules;

import contrail.model.ThreadState;
import contrail.model.data.facts.Pauses;
import contrail.model.topics.modules.ModuleNode;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.LineBreaks;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import java.util.ArrayList;
import java.util.List;

/**
 * A module or a package on the map.
 *
 * @param notes written on one line if they fit, and otherwise on a line each
 * @param qualifiedShare how much of the tile, from the bottom, has the stronger colour
 * @param flagged whether a JVM argument changes it, which a mark in the corner shows
 */
record Tile(ModuleNode.Kind kind, String title, List<String> notes, double qualifiedShare, boolean flagged) {
    /** The height of a place that holds one line. */
    static final int LOWEST = 16;

    private static final int LINE_HEIGHT = 13;
    private static final int PADDING = 4;
    private static final int MARK_SIZE = 9;
    private static final double PLAIN_STRENGTH = 0.22;
    private static final double QUALIFIED_STRENGTH = 0.48;

    /** Only what the tiles show gets a key. */
    static List<Drawing.Key> keys(List<Tile> tiles, Palette palette) {
        List<Drawing.Key> keys = new ArrayList<>();
        tiles.stream()
                .map(Tile::kind)
                .distinct()
                .sorted()
                .forEach(kind ->
                        keys.add(new Drawing.Key(kind.label(), palette.tint(colour(kind, palette), PLAIN_STRENGTH))));
        tiles.stream()
                .filter(tile -> tile.qualifiedShare > 0)
                .findFirst()
                .ifPresent(tile -> keys.add(new Drawing.Key(
                        "Qualified exports", palette.tint(colour(tile.kind, palette), QUALIFIED_STRENGTH))));
        keys.addAll(markKey(tiles, palette));
        return keys;
    }

    /** The key of the mark in the corner, if a tile has one. */
    static List<Drawing.Key> markKey(List<Tile> tiles, Palette palette) {
        boolean isNeeded = tiles.stream().anyMatch(Tile::flagged);
        return isNeeded ? List.of(new Drawing.Key("Changed by a JVM argument", markColour(palette))) : List.of();
    }

    /** The width of a place that holds the title on one line, whichever way its edges are rounded. */
    static double widthFor(String title) {
        return Typeface.width(title, TextStyle.SMALL_SIZE, false) + 2 * PADDING + 3;
    }

    /** Whether the whole title can be written there, broken only between its parts. */
    static boolean holds(String title, Box place) {
        Box room = room(filled(place));
        List<String> lines = lines(title, room);
        int position = 0;
        for (String line : lines.subList(0, Math.max(0, lines.size() - 1))) {
            position += line.length();
            if (!LineBreaks.isBetweenParts(title, position)) {
                return false;
            }
        }
        return lines.size() * LINE_HEIGHT <= room.height();
    }

    /** Draws the tile in the colour of its kind, and returns the box that was filled. */
    Box draw(Drawing drawing, Box place) {
        Palette palette = drawing.palette();
        Box tile = filled(place);
        Box qualified = tile.below(Math.rint(tile.height() * (1 - qualifiedShare)));
        drawing.fill(tile, palette.tint(colour(kind, palette), PLAIN_STRENGTH));
        drawing.fill(qualified, palette.tint(colour(kind, palette), QUALIFIED_STRENGTH));
        drawContent(drawing, tile, palette.text());
        return tile;
    }

    /** Draws the tile in these colours, side by side, and returns the box that was filled. */
    Box draw(Drawing drawing, Box place, List<Integer> colours) {
        Box tile = filled(place);
        for (int i = 0; i < colours.size(); i++) {
            double left = Math.rint(tile.x() + i * tile.width() / colours.size());
            drawing.fill(new Box(left, tile.y(), tile.right() - left, tile.height()), colours.get(i));
        }
        boolean isFaded = colours.getFirst() == drawing.palette().panel();
        drawContent(drawing, tile, isFaded ? drawing.palette().muted() : Palette.on(colours.getFirst()));
        return tile;
    }

    /** The place on whole pixels, less a gap to its neighbours. */
    private static Box filled(Box place) {
        double left = Math.floor(place.x()) + 1;
        double top = Math.floor(place.y()) + 1;
        return new Box(left, top, Math.floor(place.right()) - 1 - left, Math.floor(place.bottom()) - 1 - top);
    }

    private static Box room(Box tile) {
        return tile.inset(PADDING, tile.height() >= 3 * LINE_HEIGHT + 4 ? 2 : 0);
    }

    private static List<String> lines(String title, Box room) {
        return LineBreaks.ofName(title, TextStyle.SMALL_SIZE, false, room.width());
    }

    private void drawContent(Drawing drawing, Box tile, int textColour) {
        if (flagged) {
            double right = tile.right();
            drawing.polygon(
                    markColour(drawing.palette()),
                    right - MARK_SIZE,
                    tile.y(),
                    right,
                    tile.y(),
                    right,
                    tile.y() + MARK_SIZE);
        }
        Box room = room(tile);
        TextStyle small = TextStyle.small(textColour);
        boolean roomy = Typeface.width(title, TextStyle.USUAL_SIZE, true) <= room.width() && room.height() >= 32;
        if (roomy) {
            drawing.text(
                    title, room.top(LINE_HEIGHT + 2), TextStyle.of(textColour).bold());
            drawNotes(drawing, room.below(LINE_HEIGHT + 3), small);
        } else {
            drawSmallTitle(drawing, room, small);
        }
    }

    /** The last line that there is room for takes the rest of the title. */
    private void drawSmallTitle(Drawing drawing, Box room, TextStyle style) {
        // Masking comes first, since a line may break between a secret and its name.
        List<String> lines = lines(drawing.display().text().shown(title), room);
        int count = Math.min(lines.size(), (int) (room.height() / LINE_HEIGHT));
        Box rest = room.below(Math.min(2, (room.height() - count * LINE_HEIGHT) / 2));
        for (int i = 0; i < count; i++) {
            String line = i < count - 1 ? lines.get(i) : String.join("", lines.subList(i, lines.size()));
            drawing.text(line, rest.top(LINE_HEIGHT), style);
            rest = rest.below(LINE_HEIGHT);
        }
    }

    private void drawNotes(Drawing drawing, Box room, TextStyle style) {
        String joined = String.join(", ", notes);
        boolean fits = Typeface.width(joined, TextStyle.SMALL_SIZE, false) <= room.width();
        List<String> lines = fits ? List.of(joined) : notes;
        // One count without the other would mislead.
        if (lines.size() * (LINE_HEIGHT + 1) > room.height() + 1) {
            return;
        }
        Box rest = room;
        for (String line : lines) {
            drawing.text(line, rest.top(LINE_HEIGHT), style);
            rest = rest.below(LINE_HEIGHT + 1);
        }
    }

    private static int colour(ModuleNode.Kind kind, Palette palette) {
        return switch (kind) {
            case JDK -> palette.user();
            case APPLICATION -> palette.state(ThreadState.RUNNING);
            case UNNAMED -> palette.system();
        };
    }

    private static int markColour(Palette palette) {
        return palette.pause(Pauses.Kind.GC);
    }
}
