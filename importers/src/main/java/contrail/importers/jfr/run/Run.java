package contrail.importers.jfr.run;

import contrail.model.TimeRange;
import contrail.model.data.facts.ModuleExports;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** One JVM run as it was recorded, from which the facts are extracted. */
public record Run(
        RunTables tables, RunThreads threads, ModuleExports modules, TimeRange span, Map<Class<?>, Object> derived) {
    public Run(RunTables tables, RunThreads threads, ModuleExports modules, TimeRange span) {
        this(tables, threads, modules, span, new HashMap<>());
    }

    /** Works out once what several extractors need. */
    public <T> T derive(Class<T> type, Function<Run, T> builder) {
        return type.cast(derived.computeIfAbsent(type, _ -> builder.apply(this)));
    }
}
