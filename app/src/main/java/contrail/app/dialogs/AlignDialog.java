package contrail.app.dialogs;

import contrail.app.recordings.Loader;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.data.Alignment;
import contrail.model.data.Origin;
import contrail.views.kit.Controls;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** Asks for the date, zone and offset of a trace, and for the recording that it lies beside. */
public record AlignDialog(Forms forms, Recordings recordings, Loader loader) {
    private static final double LARGEST_OFFSET_MILLIS = 1e12;
    private static final int FIRST_YEAR = 1970;
    private static final int LAST_YEAR = 2130;

    public void show(OpenRecording open) {
        Workspace.Log log = open.workspace().logs().getFirst();
        Alignment now = log.alignment();
        Form form = forms.create(
                "Align Trace", "A trace holds times of day but no date. Now assumed: " + now.describe() + ".");
        TextField date = form.field("Date", now.date().toString());
        TextField zone = form.field(
                "Zone of its times",
                now.zone().equals(ZoneOffset.UTC) ? "+00:00" : now.zone().getId());
        TextField offset = form.field(
                "Move by (ms)",
                BigDecimal.valueOf(now.offsetNanos(), 6).stripTrailingZeros().toPlainString());
        List<OpenRecording> hosts = recordings.all().stream()
                .filter(AlignDialog::hasFlightRecording)
                .toList();
        ComboBox<String> beside = form.row("Beside", hostChoice(hosts));
        beside.getSelectionModel().select(hosts.indexOf(open) + 1);
        beside.setDisable(open.workspace().host() != null);
        beside.getSelectionModel()
                .selectedIndexProperty()
                .subscribe((_, _) -> chosenHost(beside, hosts)
                        .ifPresent(host -> date.setText(Alignment.beside(log.recording(), host.recording(), now.zone())
                                .date()
                                .toString())));
        form.show(
                "Align",
                () -> align(
                        open,
                        chosenHost(beside, hosts).orElse(open),
                        parse(date.getText(), zone.getText(), offset.getText())));
    }

    private static boolean hasFlightRecording(OpenRecording open) {
        return open.workspace().host() instanceof Recording host
                && host.origin().kind() == Origin.Kind.FLIGHT_RECORDING;
    }

    /** The first option leaves the trace by itself, and the hosts follow. */
    private static ComboBox<String> hostChoice(List<OpenRecording> hosts) {
        List<String> options = new ArrayList<>(List.of("nothing"));
        hosts.forEach(host -> options.add(host.name().get()));
        return Controls.choice("Recording to share the time axis with", options);
    }

    private static Optional<OpenRecording> chosenHost(ComboBox<String> choice, List<OpenRecording> hosts) {
        int option = choice.getSelectionModel().getSelectedIndex();
        return option > 0 ? Optional.of(hosts.get(option - 1)) : Optional.empty();
    }

    private static Alignment parse(String date, String zone, String offsetMillis) {
        double millis = Double.parseDouble(offsetMillis);
        LocalDate day = LocalDate.parse(date.strip());
        boolean inRange =
                Math.abs(millis) < LARGEST_OFFSET_MILLIS && day.getYear() >= FIRST_YEAR && day.getYear() <= LAST_YEAR;
        if (!inRange) {
            throw new IllegalArgumentException("The date or the offset is out of range.");
        }
        return Alignment.given(day, ZoneOffset.of(zone.strip()), Math.round(millis * 1e6));
    }

    private void align(OpenRecording trace, OpenRecording host, Alignment alignment) {
        List<Workspace.Log> aligned = trace.workspace().logs().stream()
                .map(log -> new Workspace.Log(log.recording(), alignment))
                .toList();
        Workspace hosting = host.workspace();
        if (host.equals(trace)) {
            loader.realign(trace, () -> hosting.withLogs(aligned));
        } else {
            List<Workspace.Log> logs =
                    Stream.concat(hosting.logs().stream(), aligned.stream()).toList();
            loader.join(host, trace, () -> hosting.withLogs(logs));
        }
    }
}
