package contrail.app.investigation;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** Tells an investigation by its content. It is apart from the JSON code, which a usual start need not load. */
public final class InvestigationFiles {
    public static final String EXTENSION = ".contrail";

    static final String VERSION_KEY = "contrailInvestigation";

    private static final int FIRST_LOOK_BYTES = 512;

    /** A tool that sorts keys puts the bookmarks and the conclusion before the version. */
    private static final int SECOND_LOOK_BYTES = 1 << 20;

    private InvestigationFiles() {}

    /** Under the usual extension, an empty file and any JSON count too, so that damage is called by its name. */
    public static boolean isInvestigation(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        boolean hasExtension = file.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION);
        try (InputStream in = Files.newInputStream(file)) {
            String beginning = asciiOf(in.readNBytes(FIRST_LOOK_BYTES)).stripLeading();
            if (!beginning.startsWith("{")) {
                return hasExtension && beginning.isEmpty();
            }
            String text = beginning + asciiOf(in.readNBytes(SECOND_LOOK_BYTES));
            return hasExtension
                    || Pattern.compile("\"" + VERSION_KEY + "\"\\s*:")
                            .matcher(text)
                            .find();
        } catch (IOException e) {
            // The importers say why it cannot be read.
            return false;
        }
    }

    /** This drops a byte order mark, and the zeros of UTF-16. */
    private static String asciiOf(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte value : bytes) {
            if (value > 0) {
                text.append((char) value);
            }
        }
        return text.toString();
    }
}
