package contrail.app.tools;

import contrail.icons.Icon;
import javafx.geometry.Side;

/** The tool windows. */
public enum Tool {
    RECORDINGS("Recordings", 1, Icon.FOLDER, Side.LEFT),
    DETAILS("Details", 2, Icon.DETAILS, Side.RIGHT),
    EVENTS("Events", 4, Icon.EVENTS, Side.BOTTOM),
    PROBLEMS("Problems", 5, Icon.PROBLEMS, Side.BOTTOM),
    NOTES("Notes", 6, Icon.NOTES, Side.BOTTOM);

    private final String label;
    private final int digit;
    private final Icon icon;
    private final Side side;

    Tool(String label, int digit, Icon icon, Side side) {
        this.digit = digit;
        this.label = label;
        this.icon = icon;
        this.side = side;
    }

    public String label() {
        return label;
    }

    /** The number in its shortcut. */
    public int digit() {
        return digit;
    }

    Icon icon() {
        return icon;
    }

    Side side() {
        return side;
    }
}
