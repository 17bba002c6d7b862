package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.Unpacker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.regex.Pattern;

/** Recognises the files that no output may replace. */
public final class Originals {
    private static final Pattern NAME =
            Pattern.compile("(?is).*\\.(jfr|log|trc|tdump|hprof|phd|dmp)(\\.(\\d+|gz|xz|zip|bz2|zst|lz4))*");

    /** A table of events may quote whole dumps, and the others are Contrail's own. */
    private static final Pattern OUTPUT = Pattern.compile("(?is).*\\.(csv|properties|contrail)");

    private Originals() {}

    /** Says whether a file is a recording, a dump or a log, by its content or its name. An empty file is none. */
    public static boolean isAt(Path file) throws IOException {
        String name = Unpacker.nameOf(file);
        if (!Files.isRegularFile(file) || Files.size(file) == 0) {
            return false;
        } else if (NAME.matcher(name).matches()) {
            return true;
        } else if (OUTPUT.matcher(name).matches()) {
            return false;
        }
        try (Scratch scratch = new Scratch()) {
            for (Input input : Unpacker.unpack(file, scratch, new ArrayList<>())) {
                if (Sibling.of(input).kind() != Sibling.Kind.OTHER) {
                    return true;
                }
            }
        }
        return false;
    }
}
