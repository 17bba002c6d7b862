package contrail.model.export.convert;

import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Secrecy;
import java.util.HashMap;
import java.util.Map;

/** Text from a recording as it may leave: on one line, and with its secrets masked. */
public final class SafeText {
    private final Map<String, String> known = new HashMap<>();

    private final Secrecy secrecy;

    public SafeText(Secrecy secrecy) {
        this.secrecy = secrecy;
    }

    /** Masking is slow and names come again and again, so each is done once. */
    String of(String text) {
        return known.computeIfAbsent(text, _ -> ControlCharacters.blanked(secrecy.shown(text)));
    }
}
