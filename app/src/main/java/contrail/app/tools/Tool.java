package contrail.app.tools;

import contrail.icons.Icon;
import java.util.List;
import javafx.geometry.Side;

/** The tool windows, in the order of their Alt+number keys. */
public enum Tool {
    RECORDINGS("Recordings", Icon.FOLDER, Side.LEFT),
    DETAILS("Details", Icon.DETAILS, Side.RIGHT),
    FINDINGS("Findings", Icon.FINDINGS, Side.BOTTOM),
    EVENTS("Events", Icon.EVENTS, Side.BOTTOM),
    PROBLEMS("Problems", Icon.PROBLEMS, Side.BOTTOM),
    NOTES("Notes", Icon.NOTES, Side.BOTTOM);

    private final String label;
    private final Icon icon;
    private final Side side;

    Tool(String label, Icon icon, Side side) {
        this.label = label;
        this.icon = icon;
        this.side = side;
    }

    public String label() {
        return label;
    }

    /** The number in its shortcut. */
    public int digit() {
        return List.of(values()).indexOf(this) + 1;
    }

    Icon icon() {
        return icon;
    }

    Side side() {
        return side;
    }
}
