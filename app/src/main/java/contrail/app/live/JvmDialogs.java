package contrail.app.live;

import static java.util.Objects.requireNonNullElse;

import contrail.app.search.Choice;
import contrail.app.search.Picker;
import contrail.app.settings.Settings;
import contrail.app.shell.Form;
import contrail.app.shell.Forms;
import contrail.importers.live.LocalJvm;
import contrail.importers.live.LocalJvms;
import contrail.importers.live.Target;
import contrail.model.data.text.Units;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.control.CheckBox;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;

/** Asks which JVM, and what to do with it. Nothing attaches before the user has chosen both. */
public record JvmDialogs(
        Forms forms, Picker picker, Settings settings, Background background, LiveRecordings lives, Captures captures) {
    private static final int MOST_SECONDS = 86_400;
    private static final int MOST_DUMPS = 1000;

    /** The main class or jar without its package or folder, and the process id. */
    static String nameOf(LocalJvm jvm) {
        String main = requireNonNullElse(jvm.application(), "").strip().split(" ", 2)[0];
        String shortName =
                main.replaceAll(main.endsWith(".jar") || main.endsWith(".java") ? ".*[/\\\\]" : ".*[./]", "");
        return (shortName.isEmpty() ? "JVM" : shortName) + " (" + jvm.pid() + ")";
    }

    public void askForJvm() {
        background.start("Listing JVMs", _ -> LocalJvms.list(), jvms -> {
            List<Choice> choices = new ArrayList<>();
            for (LocalJvm jvm : jvms) {
                String note = jvm.attachable() ? requireNonNullElse(jvm.version(), "") : "cannot attach";
                choices.add(new Choice(nameOf(jvm), note, () -> askForAction(jvm)));
            }
            choices.add(new Choice("Connect over JMX…", "", this::askForAddress));
            picker.show("Running JVMs", choices);
        });
    }

    /** All but the password is remembered. */
    public void askForAddress() {
        Form form = forms.create(
                "Connect over JMX",
                "The JVM must have been started with com.sun.management.jmxremote.port. The password is not stored.");
        TextField address = Controls.prompted(form.field("Address", settings.text("jmx.address", "")), "HOST:PORT");
        address.setAccessibleText("Address");
        TextField user = form.field("User", settings.text("jmx.user", ""));
        PasswordField password = form.row("Password", new PasswordField());
        CheckBox tls = form.row("TLS", new CheckBox());
        tls.setSelected(Boolean.parseBoolean(settings.text("jmx.tls", "false")));
        TextField certificate = form.field("Certificate", settings.text("jmx.certificate", ""));
        certificate.setPromptText("A file to trust, if self-signed");
        certificate.disableProperty().bind(tls.selectedProperty().not());
        form.show("Continue", () -> {
            String trusted = certificate.getText().strip();
            Target target = Target.Remote.of(
                    address.getText(),
                    user.getText().strip(),
                    password.getText(),
                    tls.isSelected(),
                    trusted.isEmpty() || !tls.isSelected() ? null : Path.of(trusted));
            settings.set("jmx.address", target.name());
            settings.set("jmx.user", user.getText().strip());
            settings.set("jmx.tls", tls.isSelected());
            settings.set("jmx.certificate", trusted);
            Platform.runLater(() -> picker.show(target.name(), actions(target, target.name())));
        });
    }

    void askForAction(LocalJvm jvm) {
        if (jvm.obstacle() instanceof String obstacle) {
            forms.create(nameOf(jvm), obstacle).show();
        } else {
            picker.show(nameOf(jvm), actions(jvm));
        }
    }

    List<Choice> actions(LocalJvm jvm) {
        return actions(new Target.Local(jvm.pid()), nameOf(jvm));
    }

    private List<Choice> actions(Target target, String name) {
        return List.of(
                new Choice("Watch live", "", () -> lives.watch(target, name)),
                new Choice("Record for a time…", "", () -> askForDuration(target, name)),
                new Choice("Take a thread dump", "", () -> captures.dump(target, 1, Duration.ZERO)),
                new Choice("Take a series of dumps…", "", () -> askForSeries(target, name)),
                new Choice("Fetch a running recording…", "", () -> askForRecording(target)));
    }

    private void askForDuration(Target target, String name) {
        Form form = forms.create(
                "Record " + name, "Cancelling in the status bar ends the recording early and opens what it has.");
        TextField seconds = form.field("Seconds", "30");
        form.show("Record", () -> captures.record(target, Duration.ofSeconds(number(seconds, MOST_SECONDS))));
    }

    private void askForSeries(Target target, String name) {
        Form form = forms.create("Dump " + name, "A series shows which threads do not move.");
        TextField count = form.field("Dumps", "5");
        TextField seconds = form.field("Seconds between", "5");
        form.show(
                "Take Dumps",
                () -> captures.dump(
                        target, number(count, MOST_DUMPS), Duration.ofSeconds(number(seconds, MOST_SECONDS))));
    }

    private void askForRecording(Target target) {
        captures.listRecordings(
                target,
                found -> picker.show(
                        "Recordings of " + target.name(),
                        found.stream()
                                .map(recording -> new Choice(
                                        recording.name(), recording.state(), () -> captures.fetch(target, recording)))
                                .toList()));
    }

    private static int number(TextField field, int most) {
        int value = Integer.parseInt(field.getText().strip());
        if (value < 1 || value > most) {
            throw new IllegalArgumentException(
                    field.getAccessibleText() + " must be from 1 to " + Units.count(most) + ".");
        }
        return value;
    }
}
