package contrail.importers.xtrace;

import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.model.data.Problem;
import java.io.IOException;
import java.util.Set;

/** Recognises a binary trace, in order to say how to turn it into text. */
public record BinaryTraceFormat(Load load) implements Format {
    /** "UTTH" in ASCII and in EBCDIC. */
    private static final Set<String> MAGIC = Set.of("55545448", "e4e3e3c8");

    @Override
    public String kind() {
        return "binary trace";
    }

    @Override
    public boolean take(Input input) throws IOException {
        if (!MAGIC.contains(input.magic())) {
            return false;
        }
        String command = "traceformat " + asShellWord(input.name());
        load.add(new Problem(
                input.name(),
                "This is a binary OpenJ9 trace. Open the .fmt file that this makes, with the JDK that wrote it: "
                        + command));
        return true;
    }

    /** Double quotes also work on Windows, but a Unix shell still acts on a few characters inside them. */
    private static String asShellWord(String name) {
        if (name.matches("[\\w.-]+")) {
            return name;
        }
        if (name.matches("[^\"$`!\\\\]+")) {
            return "\"" + name + "\"";
        }
        return "'" + name.replace("'", "'\\''") + "'";
    }
}
