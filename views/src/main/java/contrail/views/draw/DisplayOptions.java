package contrail.views.draw;

import contrail.model.TextOptions;
import contrail.model.TimeRange;
import java.time.ZoneId;

/**
 * How things are shown, as opposed to what.
 *
 * @param clockTime whether rulers show the time of day, rather than the time since the start
 * @param scale how much larger than usual text is on the screen
 */
public record DisplayOptions(Palette palette, ZoneId zone, boolean clockTime, double scale, boolean revealSecrets) {
    public static DisplayOptions of(Palette palette, ZoneId zone) {
        return new DisplayOptions(palette, zone, true, 1, false);
    }

    /** For anything that leaves the window. */
    public DisplayOptions forExport(Palette other) {
        return new DisplayOptions(other, zone, clockTime, 1, false);
    }

    public TextOptions text() {
        return new TextOptions(zone, revealSecrets);
    }

    public String time(long nanos) {
        return text().time(nanos);
    }

    public String zoneAt(long nanos) {
        return text().zoneAt(nanos);
    }

    public String range(TimeRange range) {
        return text().range(range);
    }
}
