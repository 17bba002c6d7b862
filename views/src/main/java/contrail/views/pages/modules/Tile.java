package contrail.views.pages.modules;

import contrail.model.ThreadState;
import contrail.model.facts.Pauses;
import contrail.model.modules.ModuleNode;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import java.util.ArrayList;
import java.util.List;

/**
 * A module or a package on the map.
 *
 * @param notes written on one line if they fit, and otherwise on a line each
 * @param qualifiedShare how much of the tile, from the bottom, is darker
 * @param flagged whether a JVM argument changes it, which a mark in the corner shows
 */
record Tile(ModuleNode.Kind kind, String title, List<String> notes, double qualifiedShare, boolean flagged) {
    private static final int LINE_HEIGHT = 14;
    private static final int MARK_SIZE = 11;

    static List<Drawing.Key> keys(Palette palette) {
        List<Drawing.Key> keys = new ArrayList<>();
        for (ModuleNode.Kind kind : ModuleNode.Kind.values()) {
            keys.add(new Drawing.Key(kind.label(), palette.tint(colour(kind, palette), 0.25)));
        }
        keys.add(new Drawing.Key("Darker: qualified", palette.tint(palette.user(), 0.55)));
        keys.add(new Drawing.Key("Changed by a JVM argument", markColour(palette)));
        return keys;
    }

    /** Returns the box that was filled: the place on whole pixels, less a gap to its neighbours. */
    Box draw(Drawing drawing, Box place) {
        Palette palette = drawing.palette();
        double left = Math.floor(place.x()) + 1;
        double top = Math.floor(place.y()) + 1;
        Box tile = new Box(left, top, Math.floor(place.right()) - 1 - left, Math.floor(place.bottom()) - 1 - top);
        Box qualified = tile.below(Math.rint(tile.height() * (1 - qualifiedShare)));
        drawing.fill(tile, palette.tint(colour(kind, palette), 0.22));
        drawing.fill(qualified, palette.tint(colour(kind, palette), 0.48));
        if (flagged) {
            double right = tile.right();
            drawing.polygon(markColour(palette), right - MARK_SIZE, top, right, top, right, top + MARK_SIZE);
        }
        Box room = tile.inset(4, tile.height() > 24 ? 2 : 0);
        boolean roomy = Typeface.width(title, TextStyle.USUAL_SIZE, true) <= room.width() && room.height() >= 32;
        if (roomy) {
            Box belowTitle =
                    drawTitle(drawing, room, TextStyle.of(palette.text()).bold());
            drawNotes(drawing, belowTitle);
        } else {
            drawTitle(drawing, room, TextStyle.small(palette.text()));
        }
        return tile;
    }

    /** Returns the room below the title. */
    private Box drawTitle(Drawing drawing, Box room, TextStyle style) {
        Box rest = room;
        String remaining = title;
        while (!remaining.isEmpty() && rest.height() >= 12) {
            int end = lineEnd(remaining, rest);
            drawing.text(remaining.substring(0, end), rest.top(Math.min(15, rest.height())), style);
            remaining = remaining.substring(end);
            rest = rest.below(LINE_HEIGHT);
        }
        return rest;
    }

    /** A name that is too wide breaks after a dot, if there is room for another line. */
    private static int lineEnd(String name, Box room) {
        if (fits(name, room) || room.height() < 2 * LINE_HEIGHT) {
            return name.length();
        }
        int dot =
                Typeface.elide(name, TextStyle.SMALL_SIZE, false, room.width()).lastIndexOf('.');
        return dot > 0 ? dot + 1 : name.length();
    }

    private void drawNotes(Drawing drawing, Box room) {
        String joined = String.join(", ", notes);
        List<String> lines = fits(joined, room) ? List.of(joined) : notes;
        Box rest = room;
        for (String line : lines) {
            if (rest.height() >= LINE_HEIGHT) {
                drawing.text(
                        line,
                        rest.below(2).top(LINE_HEIGHT),
                        TextStyle.small(drawing.palette().text()));
            }
            rest = rest.below(LINE_HEIGHT);
        }
    }

    private static boolean fits(String text, Box room) {
        return Typeface.width(text, TextStyle.SMALL_SIZE, false) <= room.width();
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
