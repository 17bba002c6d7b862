package contrail.model.diagnosis;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.HarmlessSettings;
import contrail.model.data.text.Secrecy;
import contrail.model.data.text.Secrets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists what an export of a recording hides, for the user to look through. */
public final class HiddenTexts {
    private static final int MOST = 500;

    /** A text as it was recorded, and as it is handed on. */
    public record Hidden(String recorded, String handedOn) {}

    private final Set<Hidden> found = new LinkedHashSet<>();

    private HiddenTexts() {}

    /** Arguments, thread names, messages, paths and properties, up to a limit. Slow. */
    public static List<Hidden> of(Recording recording) {
        HiddenTexts texts = new HiddenTexts();
        Stream.ofNullable(recording.origin().mainArguments())
                .map(HarmlessSettings::command)
                .forEach(secret -> texts.add("", secret));
        Stream.ofNullable(recording.origin().jvmArguments())
                .map(HarmlessSettings::jvmArguments)
                .forEach(secret -> texts.add("", secret));
        recording.threads().forEach(thread -> texts.add(thread.name()));
        recording.facts().all(Exceptions.class).forEach(thrown -> texts.add(thrown.table(), thrown.message()));
        recording.facts().waits().forEach(waits -> texts.add(waits.table(), waits.subject()));
        for (JvmSettings.Setting property : JvmSettings.of(recording.facts(), JvmSettings.Kind.PROPERTIES)) {
            texts.add(property.name() + "=", HarmlessSettings.property(property.name(), property.value()));
        }
        return List.copyOf(texts.found);
    }

    private void add(EventTable table, Column textIds) {
        IntStream.range(0, table.size())
                .map(textIds::getInt)
                .distinct()
                .takeWhile(_ -> found.size() < MOST)
                .forEach(id -> add(table.symbols().text(id, "")));
    }

    private void add(String label, Secrets.Secret secret) {
        note(label + secret.value(), label + secret.shown(Secrecy.HANDED_ON));
    }

    private void add(String text) {
        note(text, Secrecy.HANDED_ON.shown(text));
    }

    private void note(String recorded, String handedOn) {
        Cancellation.check();
        if (found.size() < MOST && !recorded.equals(handedOn)) {
            found.add(new Hidden(recorded, handedOn));
        }
    }
}
