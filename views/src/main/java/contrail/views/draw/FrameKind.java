package contrail.views.draw;

import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Pauses;
import contrail.model.data.text.Names;
import contrail.model.topics.stacks.CodeKind;

/** What a bar of a flame graph is coloured as. Amber against blue and grey stays apart under colour blindness. */
public enum FrameKind {
    MINE("My code"),
    LIBRARY("Libraries"),
    JDK("JDK"),
    NATIVE("Native or unknown"),
    MATCH("Matches the search");

    private final String label;

    FrameKind(String label) {
        this.label = label;
    }

    public static FrameKind of(String method, String search, MyCode myCode) {
        if (!search.isEmpty() && Names.contains(method, search)) {
            return MATCH;
        }
        return switch (CodeKind.of(method, myCode)) {
            case MINE -> MINE;
            case LIBRARY -> LIBRARY;
            case JDK -> JDK;
            case NATIVE -> NATIVE;
        };
    }

    public Drawing.Key key(Palette palette) {
        return new Drawing.Key(label, colour(palette, 0));
    }

    /** The variation picks one of four shades, so that neighbouring bars can be told apart. */
    public int colour(Palette palette, int variation) {
        double shade = 0.03 * Math.floorMod(variation, 4);
        return switch (this) {
            case MINE -> palette.tint(palette.system(), 0.88 + shade);
            case LIBRARY -> palette.tint(palette.user(), 0.58 + shade);
            case JDK -> palette.tint(palette.user(), 0.22 + shade);
            case NATIVE -> palette.tint(palette.muted(), 0.3 + shade);
            case MATCH -> palette.pause(Pauses.Kind.GC);
        };
    }
}
