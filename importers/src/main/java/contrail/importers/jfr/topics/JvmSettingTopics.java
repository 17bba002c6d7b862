package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.meaning.JvmOptions;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.JvmSettings.Setting;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The flags, agents, properties and environment of the JVM, and the settings of its recorder. */
final class JvmSettingTopics {
    private static final String JVM = "jdk.JVMInformation";
    private static final String[] FLAG_TYPES = Stream.of(
                    "Boolean", "Int", "UnsignedInt", "Long", "UnsignedLong", "Double", "String")
            .map(kind -> "jdk." + kind + "Flag")
            .toArray(String[]::new);
    private static final String[] AGENT_TYPES = {"jdk.JavaAgent", "jdk.NativeAgent"};

    private JvmSettingTopics() {}

    /** Without events for flags, the options stand in. */
    static Coverage flags(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        EventCoverage coverage = new EventCoverage(tables, FLAG_TYPES);
        if (Arrays.stream(FLAG_TYPES).noneMatch(tables::has)) {
            facts.add(new JvmSettings(JvmSettings.Kind.FLAGS, options(tables).flags()));
            return coverage.caveat(
                            "Flags are read from the JVM's options; those that it chose itself are not recorded.")
                    .byData(tables.has(JVM));
        }
        Map<String, Setting> flags = new TreeMap<>();
        for (String type : FLAG_TYPES) {
            addFlags(tables.get(type), "value", flags);
            addFlags(tables.get(type + "Changed"), "newValue", flags);
        }
        List<Setting> usersFirst = flags.values().stream()
                .sorted(Comparator.comparing(flag -> flag.source().equals("Ergonomic")))
                .toList();
        facts.add(new JvmSettings(JvmSettings.Kind.FLAGS, usersFirst));
        return coverage.byData(true);
    }

    static Coverage agents(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        Set<Setting> agents = new LinkedHashSet<>();
        for (String type : AGENT_TYPES) {
            EventTable table = tables.get(type);
            Column dynamic = RunTables.numbers(table, "dynamic");
            for (int row = 0; row < table.size(); row++) {
                String source = dynamic.get(row) == 1 ? "Attached later" : "Command line";
                agents.add(
                        new Setting(RunTables.text(table, "name", row), RunTables.text(table, "options", row), source));
            }
        }
        EventCoverage coverage = new EventCoverage(tables, AGENT_TYPES);
        if (agents.isEmpty()) {
            agents.addAll(options(tables).agents());
        }
        if (!coverage.bySettings().recorded()) {
            coverage.caveat(
                    "Agents are read from the JVM's options; those attached later are recorded from JDK 21 on.");
        }
        facts.add(new JvmSettings(JvmSettings.Kind.AGENTS, List.copyOf(agents)));
        return coverage.byData(tables.has(JVM) || !agents.isEmpty());
    }

    static Coverage recorder(Run run, Facts.Builder facts) {
        List<Setting> settings = run.tables().settings().all();
        facts.add(new JvmSettings(JvmSettings.Kind.RECORDER, settings));
        return new EventCoverage(run.tables(), "jdk.ActiveSetting")
                .unknownToOpenJ9()
                .byData(!settings.isEmpty());
    }

    /** For an event that has a key and a value. */
    static Extractors.Extractor pairs(JvmSettings.Kind kind, String type) {
        return (run, facts) -> {
            EventTable table = run.tables().get(type);
            Map<String, Setting> pairs = new TreeMap<>();
            for (int row = 0; row < table.size(); row++) {
                String key = RunTables.text(table, "key", row);
                pairs.put(key, new Setting(key, RunTables.text(table, "value", row), ""));
            }
            facts.add(new JvmSettings(kind, List.copyOf(pairs.values())));
            return new EventCoverage(run.tables(), type).byData(!pairs.isEmpty());
        };
    }

    /** Every chunk repeats the flags, and the last value stands. */
    private static void addFlags(EventTable table, String valueField, Map<String, Setting> flags) {
        for (int row = 0; row < table.size(); row++) {
            String origin = RunTables.text(table, "origin", row);
            if (!origin.equals("Default")) {
                String name = RunTables.text(table, "name", row);
                flags.put(name, new Setting(name, flagValue(table, valueField, row), origin));
            }
        }
    }

    private static String flagValue(EventTable table, String field, int row) {
        int index = table.type().indexOf(field);
        if (index < 0) {
            return "";
        }
        long value = table.column(index).get(row);
        boolean isUnsigned = table.type().name().contains("Unsigned");
        return switch (table.type().fields().get(index).type()) {
            case TEXT -> RunTables.text(table, field, row);
            case BOOLEAN -> String.valueOf(value == 1);
            case DECIMAL -> String.valueOf(Double.longBitsToDouble(value));
            default -> isUnsigned ? Long.toUnsignedString(value) : Long.toString(value);
        };
    }

    private static JvmOptions options(RunTables tables) {
        return new JvmOptions(tables.firstText(JVM, "jvmArguments"));
    }
}
