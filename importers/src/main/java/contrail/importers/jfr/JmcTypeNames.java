package contrail.importers.jfr;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Today's names for an event type and its fields, as Mission Control's parser gives them. Only JRockit's differ.
 *
 * @param fields today's name by the old one
 */
record JmcTypeNames(String type, Map<String, String> fields) {
    private static final Pattern JROCKIT = Pattern.compile("http://www\\.oracle\\.com/jrockit/(?:jvm|jdk)/(.*)");

    static JmcTypeNames of(String identifier) {
        Matcher path = JROCKIT.matcher(identifier);
        return switch (path.matches() ? path.group(1) : "") {
            case "java/monitor_enter" ->
                new JmcTypeNames("jdk.JavaMonitorEnter", Map.of("class", "monitorClass", "owner", "previousOwner"));
            case "java/monitor_wait" -> new JmcTypeNames("jdk.JavaMonitorWait", Map.of("class", "monitorClass"));
            case "java/thread_park" -> new JmcTypeNames("jdk.ThreadPark", Map.of("class", "parkedClass"));
            case "java/thread_sleep" -> new JmcTypeNames("jdk.ThreadSleep", Map.of());
            case "java/socket_read" -> new JmcTypeNames("jdk.SocketRead", Map.of("bytes", "bytesRead"));
            case "java/socket_write" -> new JmcTypeNames("jdk.SocketWrite", Map.of("bytes", "bytesWritten"));
            case "java/file_read" -> new JmcTypeNames("jdk.FileRead", Map.of("bytes", "bytesRead"));
            case "java/file_write" -> new JmcTypeNames("jdk.FileWrite", Map.of("bytes", "bytesWritten"));
            case "os/cpu_load" ->
                new JmcTypeNames(
                        "jdk.CPULoad", Map.of("user", "jvmUser", "system", "jvmSystem", "total", "machineTotal"));
            case "os/environment" -> new JmcTypeNames("jdk.InitialEnvironmentVariable", Map.of());
            case "vm/system_properties" -> new JmcTypeNames("jdk.InitialSystemProperty", Map.of());
            case "vm/prof/execution_sample" ->
                new JmcTypeNames("jdk.ExecutionSample", Map.of("thread", "eventThread", "stacktrace", "stackTrace"));
            case "vm/gc/phases/stopped" -> new JmcTypeNames("jdk.GCPhasePause", Map.of());
            case "vm/info" -> new JmcTypeNames("jdk.JVMInformation", Map.of());
            default -> new JmcTypeNames(identifier, Map.of());
        };
    }

    String field(String recordedName) {
        return fields.getOrDefault(recordedName, recordedName);
    }
}
