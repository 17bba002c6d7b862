package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.meaning.TraceOptions;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import java.util.List;

/** The module graph. It is one fact that holds both exports and reads, and is added with the exports. */
final class ModuleTopics {
    private ModuleTopics() {}

    static Coverage exports(Run run, Facts.Builder facts) {
        facts.add(run.modules());
        boolean found = !run.modules().exports().isEmpty();
        if (run.modules().sketchy()) {
            return new Coverage(
                    found,
                    0,
                    "For the true map, trace with " + TraceOptions.MODULES + " and open that trace.",
                    List.of());
        }
        return new EventCoverage(run.tables(), "jdk.ModuleExport").byData(found);
    }

    static Coverage reads(Run run, Facts.Builder facts) {
        return new EventCoverage(run.tables(), "jdk.ModuleRequire")
                .byData(!run.modules().reads().isEmpty());
    }
}
