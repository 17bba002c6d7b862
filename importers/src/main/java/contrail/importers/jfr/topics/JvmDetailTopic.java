package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.meaning.JvmOptions;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmDetails.Detail;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the JVM is, where it runs and what it may use. */
final class JvmDetailTopic {
    private static final String JVM = "jdk.JVMInformation";
    private static final String HEAP = "jdk.GCHeapConfiguration";
    private static final String CONTAINER = "jdk.ContainerConfiguration";
    private static final List<String> SOURCES = List.of(JVM, "jdk.GCConfiguration", HEAP, CONTAINER);
    private static final Pattern LABELS = Pattern.compile("HostName: \\S+|\\b(?:OS|uname):");
    private static final Pattern SYSTEM_NAME =
            Pattern.compile("(?m)^(?:PRETTY_NAME|DISTRIB_DESCRIPTION)=\"?([^\"\n]+)");

    /** JVMs and the kernel write "no limit" as a number near the largest. */
    private static final long LARGEST_LIMIT = 1L << 60;

    private final RunTables tables;
    private final Map<Detail, Object> details = new EnumMap<>(Detail.class);

    private JvmDetailTopic(RunTables tables) {
        this.tables = tables;
    }

    static Coverage extract(Run run, Facts.Builder facts) {
        JvmDetailTopic topic = new JvmDetailTopic(run.tables());
        topic.addProcess();
        topic.addMemory();
        topic.addContainer();
        topic.addRecordings();
        new JvmOptions(run.tables().firstText(JVM, "jvmArguments")).addDetails(topic.details);
        facts.add(new JvmDetails(topic.details));
        EventCoverage coverage = new EventCoverage(run.tables(), JVM, HEAP, CONTAINER);
        String[] missing = SOURCES.stream()
                .filter(type ->
                        !run.tables().has(type) && !run.tables().settings().isEnabled(type))
                .toArray(String[]::new);
        if (missing.length > 0 && !run.tables().openJ9()) {
            coverage.caveat("Some details are not recorded. "
                    + new EventCoverage(run.tables(), missing).byData(false).advice());
        }
        return coverage.byData(!topic.details.isEmpty());
    }

    private void addProcess() {
        EventTable properties = tables.get("jdk.InitialSystemProperty");
        Map<String, String> versions = new HashMap<>();
        for (int row = 0; row < properties.size(); row++) {
            String key = properties.text("key", row);
            if (key != null && key.endsWith(".version")) {
                versions.put(key, RunTables.text(properties, "value", row));
            }
        }
        // HotSpot lists only the properties that the VM itself has set.
        Stream.of("java.runtime.version", "java.version", "java.vm.specification.version")
                .filter(versions::containsKey)
                .findFirst()
                .ifPresent(key -> putText(Detail.JAVA_VERSION, versions.get(key)));
        Matcher runtime = Pattern.compile("JRE \\(([^)]+)\\)")
                .matcher(requireNonNullElse(tables.firstText(JVM, "jvmVersion"), ""));
        if (runtime.find()) {
            putText(Detail.JAVA_VERSION, runtime.group(1));
        }
        putPositive(Detail.PROCESS_ID, JVM, "pid");
        putPositive(Detail.PROCESSORS, "jdk.CPUInformation", "hwThreads");
        String system = requireNonNullElse(tables.firstText("jdk.OSInformation", "osVersion"), "");
        Matcher name = SYSTEM_NAME.matcher(system);
        String firstLine = system.lines().findFirst().orElse("");
        putText(
                Detail.OPERATING_SYSTEM,
                name.find() ? name.group(1) : LABELS.matcher(firstLine).replaceAll(""));
    }

    private void addMemory() {
        putPositive(Detail.PHYSICAL_MEMORY, "jdk.PhysicalMemory", "totalSize");
        putPositive(Detail.INITIAL_HEAP, HEAP, "initialSize");
        putPositive(Detail.MAX_HEAP, HEAP, "maxSize");
        putPositive(Detail.MAX_CODE_CACHE, "jdk.CodeCacheConfiguration", "reservedSize");
        putText(
                Detail.COLLECTOR,
                Stream.of("youngCollector", "oldCollector")
                        .map(field -> requireNonNullElse(tables.firstText("jdk.GCConfiguration", field), "N/A"))
                        .filter(collector -> !collector.equals("N/A"))
                        .distinct()
                        .collect(Collectors.joining(", ")));
        EventTable flags = tables.get("jdk.UnsignedLongFlag");
        Column values = RunTables.numbers(flags, "value");
        for (int row = 0; row < flags.size(); row++) {
            if ("MaxMetaspaceSize".equals(flags.text("name", row))) {
                details.put(Detail.MAX_METASPACE, limit(values.get(row)));
            }
        }
    }

    private void addContainer() {
        if (!tables.has(CONTAINER)) {
            if (tables.settings().isEnabled(CONTAINER)) {
                details.put(Detail.CONTAINER, "none detected");
            }
            return;
        }
        putText(Detail.CONTAINER, tables.firstText(CONTAINER, "containerType"));
        putPositive(Detail.CONTAINER_PERIOD, CONTAINER, "cpuSlicePeriod");
        long quota = tables.firstNumber(CONTAINER, "cpuQuota");
        long period = tables.firstNumber(CONTAINER, "cpuSlicePeriod");
        details.put(Detail.CONTAINER_CORES, quota > 0 && period > 0 ? quota / (double) period : 0.0);
        details.put(Detail.CONTAINER_MEMORY, limit(tables.firstNumber(CONTAINER, "memoryLimit")));
    }

    private void addRecordings() {
        EventTable recordings = tables.get("jdk.ActiveRecording");
        Set<String> described = new LinkedHashSet<>();
        for (int row = 0; row < recordings.size(); row++) {
            String name = RunTables.text(recordings, "name", row);
            List<String> parts = new ArrayList<>(List.of("\"" + name + "\""));
            long age = limit(RunTables.numbers(recordings, "maxAge").get(row));
            long size = limit(RunTables.numbers(recordings, "maxSize").get(row));
            if (age > 0) {
                parts.add("keeps the last " + Units.duration(age));
            }
            if (size > 0) {
                parts.add("keeps at most " + Units.bytes(size));
            }
            described.add(String.join(", ", parts));
        }
        putText(Detail.RECORDINGS, String.join("; ", described));
    }

    private static long limit(long value) {
        return value > 0 && value < LARGEST_LIMIT ? value : 0;
    }

    private void putText(Detail detail, @Nullable String text) {
        if (text != null && !text.isBlank()) {
            details.put(detail, text.strip());
        }
    }

    private void putPositive(Detail detail, String type, String field) {
        long value = tables.firstNumber(type, field);
        if (value > 0) {
            details.put(detail, value);
        }
    }
}
