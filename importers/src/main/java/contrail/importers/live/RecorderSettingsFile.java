package contrail.importers.live;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Contrail's settings for the flight recorder. */
public final class RecorderSettingsFile {
    private static final int FIRST_RELEASE_THAT_THROTTLES = 25;
    private static final String EXCEPTIONS = "<event name=\"jdk.JavaExceptionThrow\"><setting name=\"enabled\">";

    private RecorderSettingsFile() {}

    /** The text of {@code contrail.jfc}. */
    public static String text() throws IOException {
        try (InputStream in = requireNonNull(RecorderSettingsFile.class.getResourceAsStream("contrail.jfc"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** A JVM that cannot throttle exceptions would record every one, so it only counts them. */
    static String textFor(int release) throws IOException {
        return release >= FIRST_RELEASE_THAT_THROTTLES
                ? text()
                : text().replace(EXCEPTIONS + "true", EXCEPTIONS + "false");
    }

    static Map<String, String> settingsFor(int release) throws IOException {
        try {
            return jdk.jfr.Configuration.create(new StringReader(textFor(release)))
                    .getSettings();
        } catch (java.text.ParseException e) {
            throw new IllegalStateException("contrail.jfc is malformed", e);
        }
    }
}
