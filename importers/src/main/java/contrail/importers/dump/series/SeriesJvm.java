package contrail.importers.dump.series;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.meaning.JvmOptions;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.JvmEvents.Kind;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes facts about the JVM of its dumps. Every dump gives a count of threads, and a javacore much more. */
final class SeriesJvm {
    private static final Map<Topic, Kind> READINGS = Map.of(
            Topic.THREAD_COUNTS, Kind.THREAD_COUNTS,
            Topic.CLASS_COUNTS, Kind.CLASS_COUNTS,
            Topic.CLASS_LOADERS, Kind.LOADERS,
            Topic.CPU_THROTTLING, Kind.THROTTLING,
            Topic.CODE_CACHE, Kind.CODE_HEAPS);

    private final Symbols symbols = new Symbols();
    private final Map<Kind, TableBuilder> tables = new EnumMap<>(Kind.class);
    private DumpHeader described = new DumpHeader();

    void add(DumpHeader header, long nanos, long platformThreads) {

        if (!header.details.isEmpty()) {
            described = header;
        }
        if (!header.cut) {
            row(Kind.THREAD_COUNTS, nanos)
                    .set(JvmEvents.LIVE_THREADS, platformThreads)
                    .set(JvmEvents.DAEMON_THREADS, header.daemonThreads);
        }
        if (header.periods != Column.ABSENT) {
            row(Kind.THROTTLING, nanos)
                    .set(JvmEvents.PERIODS, header.periods)
                    .set(JvmEvents.THROTTLED_PERIODS, header.throttledPeriods)
                    .set(JvmEvents.THROTTLED_NANOS, header.throttledNanos);
        }
        if (header.codeCacheBytes != Column.ABSENT
                && header.details.get(JvmDetails.Detail.MAX_CODE_CACHE) instanceof Long limit) {
            row(Kind.CODE_HEAPS, nanos)
                    .set(JvmEvents.CODE_HEAP, "JIT Code Cache")
                    .set(JvmEvents.CODE_START, 0)
                    .set(JvmEvents.CODE_END, limit)
                    .set(JvmEvents.CODE_FREE, limit - header.codeCacheBytes);
        }
        addLoaders(header.loaders, nanos);
    }

    /** The options are null if no dump gives them. */
    void addTo(Facts.Builder facts, @Nullable String optionLine) {
        Coverage recorded = new Coverage(true, 0, "", List.of());
        READINGS.forEach((topic, kind) -> {
            TableBuilder table = tables.get(kind);
            if (table != null) {
                facts.add(new JvmEvents(kind, table.build())).cover(topic, recorded);
            }
        });
        JvmOptions options = new JvmOptions(optionLine);
        Map<JvmDetails.Detail, Object> details = new HashMap<>(described.details);
        options.addDetails(details);
        facts.add(new JvmDetails(details))
                .add(new JvmSettings(JvmSettings.Kind.FLAGS, options.flags()))
                .add(new JvmSettings(JvmSettings.Kind.AGENTS, options.agents()))
                .add(new JvmSettings(JvmSettings.Kind.PROPERTIES, described.properties))
                .add(new JvmSettings(JvmSettings.Kind.ENVIRONMENT, described.environment));
        if (!details.isEmpty()) {
            facts.cover(Topic.JVM_DETAILS, recorded);
        }
        if (!described.environment.isEmpty()) {
            facts.cover(Topic.ENVIRONMENT, recorded);
        }
        if (optionLine != null) {
            String caveat = "Flags, agents and properties are only those among the JVM's options.";
            Stream.of(Topic.FLAGS, Topic.AGENTS, Topic.PROPERTIES)
                    .forEach(topic -> facts.cover(topic, new Coverage(true, 0, "", List.of(caveat))));
        }
    }

    private void addLoaders(List<DumpHeader.Loader> loaders, long nanos) {
        for (DumpHeader.Loader loader : loaders) {
            row(Kind.LOADERS, nanos)
                    .set(JvmEvents.LOADER, loader.name())
                    .set(JvmEvents.LOADER_ID, loader.address())
                    .set(JvmEvents.CLASSES, loader.classes());
        }
        if (!loaders.isEmpty()) {
            long classes =
                    loaders.stream().mapToLong(DumpHeader.Loader::classes).sum();
            row(Kind.CLASS_COUNTS, nanos).set(JvmEvents.LOADED_CLASSES, classes);
        }
    }

    private TableBuilder row(Kind kind, long nanos) {
        return tables.computeIfAbsent(kind, _ -> new TableBuilder(kind.type(), symbols))
                .add(nanos, 0, 0, 0);
    }
}
