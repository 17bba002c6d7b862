package contrail.app.commands;

import static java.util.Objects.requireNonNull;

import contrail.app.workbench.Editors;
import contrail.app.workbench.Form;
import contrail.app.workbench.OpenRecording;
import contrail.app.workbench.Workbench;
import contrail.model.Alignment;
import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.TimeBound;
import contrail.model.TimeRange;
import contrail.model.Workspace;
import contrail.views.draw.DisplayOptions;
import contrail.views.kit.Controls;
import contrail.views.pages.Pages;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** Dialogs that ask for a time. */
final class TimeDialogs {
    private static final String ALONE = "nothing";

    private TimeDialogs() {}

    static void goTo(Workbench workbench, OpenRecording open) {
        DisplayOptions display = workbench.appearance().display().get();
        TimeRange span = open.recording().span();
        Form form = new Form(
                workbench,
                "Go to Time",
                "A clock time such as 14:03, or 12.5s from the start. The recording covers " + display.range(span)
                        + ".");
        TextField time = form.field("Time", "");
        form.show("Go", () -> {
            long nanos = TimeBound.parse(time.getText(), display.zone()).resolve(span);
            // "14:03" means that whole minute.
            TimeRange meant = new TimeRange(
                    nanos,
                    nanos
                            + (time.getText().strip().matches("\\d+:\\d+")
                                    ? 60_000_000_000L
                                    : time.getText().strip().matches("\\d+:\\d+:\\d+") ? 1_000_000_000 : 0));
            if (!span.touches(meant.startNanos(), meant.endNanos())) {
                throw new IllegalArgumentException("That is outside the recording. View > Time Zone changes the zone.");
            }
            if (Stream.of(Pages.withId("cpu"), Pages.withId("io"))
                    .noneMatch(kind -> new Editors.OpenPage(open, kind)
                            .equals(workbench.editors().active().get()))) {
                open.show(Pages.withId("timeline"));
            }
            open.selection().reveal(meant);
        });
    }

    static void align(Workbench workbench, OpenRecording open) {
        Workspace workspace = open.workspace();
        Alignment now = workspace.logs().getFirst().alignment();
        Form form = new Form(
                workbench,
                "Align Trace",
                "A trace holds times of day but no date. Now assumed: " + now.describe() + ".");
        TextField date = form.field("Date", now.date().toString());
        TextField zone = form.field(
                "Zone of its times",
                now.zone().equals(ZoneOffset.UTC) ? "+00:00" : now.zone().getId());
        TextField offset = form.field(
                "Move by (ms)",
                BigDecimal.valueOf(now.offsetNanos(), 6).stripTrailingZeros().toPlainString());
        List<OpenRecording> hosts = workbench.recordings().all().stream()
                .filter(other -> other.workspace().host() instanceof Recording host
                        && host.origin().kind() == Origin.Kind.FLIGHT_RECORDING)
                .toList();
        ComboBox<String> beside = form.row(
                "Beside",
                Controls.choice(
                        "Recording to share the time axis with",
                        Stream.concat(
                                        Stream.of(ALONE),
                                        hosts.stream()
                                                .map(other -> requireNonNull(other.workspace()
                                                                .host())
                                                        .name()))
                                .toList()));
        beside.getSelectionModel().select(hosts.indexOf(open) + 1);
        beside.setDisable(workspace.host() != null);
        beside.getSelectionModel().selectedIndexProperty().subscribe((_, index) -> {
            if (index.intValue() > 0) {
                date.setText(Alignment.beside(
                                workspace.logs().getFirst().recording(),
                                hosts.get(index.intValue() - 1).recording(),
                                now.zone())
                        .date()
                        .toString());
            }
        });
        form.show("Align", () -> {
            double millis = Double.parseDouble(offset.getText());
            Alignment chosen = Alignment.given(
                    LocalDate.parse(date.getText().strip()),
                    ZoneOffset.of(zone.getText().strip()),
                    Math.round(millis * 1e6));
            if (!(Math.abs(millis) < 1e12) || Math.abs(chosen.date().getYear() - 2050) > 80) {
                throw new IllegalArgumentException("The date or the offset is out of range.");
            }
            OpenRecording host = beside.getSelectionModel().getSelectedIndex() == 0
                    ? open
                    : hosts.get(beside.getSelectionModel().getSelectedIndex() - 1);
            workbench
                    .recordings()
                    .replace(
                            Stream.of(open, host).distinct().toList(),
                            () -> new Workspace(
                                    host.workspace().host(),
                                    Stream.concat(
                                                    host.equals(open)
                                                            ? Stream.empty()
                                                            : host.workspace().logs().stream(),
                                                    workspace.logs().stream()
                                                            .map(log -> new Workspace.Log(log.recording(), chosen)))
                                            .toList()));
        });
    }
}
