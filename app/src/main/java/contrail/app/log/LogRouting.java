package contrail.app.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.app.settings.Settings;
import contrail.importers.files.Failures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;

/**
 * Sends the errors of {@code System.getLogger("contrail")} to the error log instead of the terminal. The JDK's logging is
 * slow to start, so it is only told the name of this class, and makes an instance when it is first used.
 */
public final class LogRouting {
    private static final String CONFIGURING_CLASS = "java.util.logging.config.class";

    /** For {@code java.util.logging} only. */
    public LogRouting() throws IOException {
        String configuration = """
        handlers=java.util.logging.ConsoleHandler
        contrail.level=SEVERE
        contrail.useParentHandlers=false
        contrail.handlers=%s
        """.formatted(ToErrorLog.class.getName());
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(configuration.getBytes(UTF_8)));
    }

    /** Must come before anything is logged. */
    public static void install() {
        System.setProperty(CONFIGURING_CLASS, LogRouting.class.getName());
    }

    /** For the end of the program: the JDK asks for a logger as it exits, and would start its logging just for that. */
    public static void uninstall() {
        System.clearProperty(CONFIGURING_CLASS);
    }

    /** Made by {@code java.util.logging}, and therefore public. */
    public static final class ToErrorLog extends Handler {
        @Override
        public void publish(LogRecord logged) {
            String message = new SimpleFormatter().formatMessage(logged);
            try {
                new ErrorLog(Settings.usualFolder()).append(ErrorLog.entry(message, logged.getThrown()));
            } catch (IOException e) {
                System.err.println("contrail: The error log cannot be written: " + Failures.describe(e) + ".");
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
