package contrail.app.dialogs;

import static java.util.Objects.requireNonNull;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.model.TimeRange;
import contrail.model.data.TimeBound;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.time.ZoneId;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import javafx.scene.control.TextField;

/** Asks for a time, and shows it on a page that has a time axis. */
public record GoToTimeDialog(Forms forms, Editors editors) {
    private static final Set<String> PAGES_WITH_TIME_AXIS = Set.of(Page.TIMELINE, "cpu", "io");

    public void show(OpenRecording open) {
        DisplayOptions display = forms.display();
        Form form = forms.create(
                "Go to Time",
                "A clock time such as 14:03, or 12.5s from the start. The recording covers "
                        + display.range(open.recording().span()) + ".");
        TextField time = form.field("Time", "");
        form.show("Go", () -> goTo(open, time.getText().strip(), display.zone()));
    }

    private void goTo(OpenRecording open, String time, ZoneId zone) {
        TimeRange span = open.recording().span();
        long startNanos = TimeBound.parse(time, zone).resolve(span);
        TimeRange meant = new TimeRange(startNanos, startNanos + lengthMeant(time));
        if (!span.touches(meant)) {
            throw new IllegalArgumentException("That is outside the recording. View > Time Zone changes the zone.");
        }
        Editors.OpenPage active = editors.active().get();
        boolean showsTime = active != null
                && active.open().equals(open)
                && PAGES_WITH_TIME_AXIS.contains(active.page().id());
        editors.show(open, showsTime ? requireNonNull(active).page() : Pages.withId(Page.TIMELINE));
        open.selection().reveal(meant);
    }

    /** "14:03" means that whole minute, and "14:03:10" that whole second. */
    private static long lengthMeant(String time) {
        if (time.matches("\\d+:\\d+")) {
            return TimeUnit.MINUTES.toNanos(1);
        }
        return time.matches("\\d+:\\d+:\\d+") ? TimeUnit.SECONDS.toNanos(1) : 0;
    }
}
