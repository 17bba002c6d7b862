package contrail.importers.xtrace;

import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.model.Problem;
import java.io.IOException;
import java.util.Set;

/** Recognises a binary trace, in order to say how to turn it into text. */
public final class BinaryTraceFormat implements Format {
    /** "UTTH" in ASCII and in EBCDIC. */
    private static final Set<String> MAGIC = Set.of("55545448", "e4e3e3c8");

    private final Load load;

    public BinaryTraceFormat(Load load) {
        this.load = load;
    }

    @Override
    public boolean take(Input input) throws IOException {
        if (!MAGIC.contains(input.magic())) {
            return false;
        }
        String command = "traceformat " + input.name();
        load.add(new Problem(
                input.name(),
                "This is a binary OpenJ9 trace. Run \"" + command
                        + "\" from the JDK that wrote it, and open the .fmt file."));
        return true;
    }
}
