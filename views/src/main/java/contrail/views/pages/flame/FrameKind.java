package contrail.views.pages.flame;

import contrail.model.Names;
import contrail.model.facts.Pauses;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import java.util.List;

/** What a bar of a flame graph is coloured as. */
enum FrameKind {
    APPLICATION("Application"),
    JDK("JDK"),
    NATIVE("Native or unknown"),
    MATCH("Matches the search");

    private static final List<String> JDK_PREFIXES = List.of("java.", "jdk.", "sun.", "javax.", "com.sun.");

    private final String label;

    FrameKind(String label) {
        this.label = label;
    }

    static FrameKind of(String method, String search) {
        if (!search.isEmpty() && Names.contains(method, search)) {
            return MATCH;
        }
        if (JDK_PREFIXES.stream().anyMatch(method::startsWith)) {
            return JDK;
        }
        boolean isJava = method.contains(".") && !method.contains("::") && !method.contains(".so.");
        return isJava ? APPLICATION : NATIVE;
    }

    Drawing.Key key(Palette palette) {
        return new Drawing.Key(label, colour(palette, 0));
    }

    /** The variation picks one of four shades, so that neighbouring bars can be told apart. */
    int colour(Palette palette, int variation) {
        double shade = 0.04 * Math.floorMod(variation, 4);
        return switch (this) {
            case APPLICATION -> palette.tint(palette.system(), 0.52 + shade);
            case JDK -> palette.tint(palette.user(), 0.3 + shade);
            case NATIVE -> palette.tint(palette.muted(), 0.22 + shade);
            case MATCH -> palette.pause(Pauses.Kind.GC);
        };
    }
}
