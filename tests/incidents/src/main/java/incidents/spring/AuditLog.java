package incidents.spring;

import incidents.harness.CollectorStream;
import incidents.harness.Fault;
import java.io.IOException;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AsyncAppender;
import org.apache.logging.log4j.core.appender.OutputStreamAppender;
import org.apache.logging.log4j.core.config.AppenderRef;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.layout.PatternLayout;

/** Sends the logger "audit" to the log collector: directly in one case, and otherwise through a queue. */
final class AuditLog {
    private AuditLog() {}

    static void install() throws IOException {
        LoggerContext context = (LoggerContext) LogManager.getContext(false);
        Configuration configuration = context.getConfiguration();
        CollectorStream stream = new CollectorStream(AuditLog::collectorDelay);
        Appender appender = OutputStreamAppender.createAppender(
                PatternLayout.createDefaultLayout(), null, stream, "collector", false, true);
        appender.start();
        configuration.addAppender(appender);
        if (!Fault.isCase("spring-log4j-stream")) {
            appender = queueBefore(appender, configuration);
        }
        LoggerConfig logger = new LoggerConfig("audit", Level.INFO, false);
        logger.addAppender(appender, null, null);
        configuration.addLogger("audit", logger);
        context.updateLoggers();
    }

    private static Appender queueBefore(Appender target, Configuration configuration) {
        AsyncAppender.Builder<?> builder = AsyncAppender.newBuilder();
        builder.setName("queue");
        builder.setConfiguration(configuration);
        builder.setAppenderRefs(new AppenderRef[] {AppenderRef.createAppenderRef(target.getName(), null, null)});
        builder.setBufferSize(32);
        Appender queue = builder.build();
        queue.start();
        return queue;
    }

    private static int collectorDelay() {
        return Fault.delay("spring-log4j-stream", 70) + Fault.delay("spring-log4j-queue", 120);
    }
}
