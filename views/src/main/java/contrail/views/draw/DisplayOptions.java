package contrail.views.draw;

import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.data.text.Secrecy;
import java.time.ZoneId;

/**
 * How things are shown, as opposed to what.
 *
 * @param clockTime whether rulers show the time of day, rather than the time since the start
 * @param scale how much larger than usual text is on the screen
 */
public record DisplayOptions(Palette palette, ZoneId zone, boolean clockTime, double scale, Secrecy secrecy) {
    public static DisplayOptions of(Palette palette, ZoneId zone) {
        return new DisplayOptions(palette, zone, true, 1, Secrecy.MASKED);
    }

    /** For anything that leaves the window. */
    public DisplayOptions forExport(Palette other) {
        return new DisplayOptions(other, zone, clockTime, 1, secrecy.forExport());
    }

    public DisplayOptions with(Secrecy other) {
        return new DisplayOptions(palette, zone, clockTime, scale, other);
    }

    public boolean revealSecrets() {
        return secrecy.reveals();
    }

    public TextOptions text() {
        return new TextOptions(zone, secrecy);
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
