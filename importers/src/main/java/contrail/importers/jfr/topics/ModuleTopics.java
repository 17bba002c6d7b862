package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;

/** The module graph. It is one fact that holds both exports and reads, and is added with the exports. */
final class ModuleTopics {
    private ModuleTopics() {}

    static Coverage exports(Run run, Facts.Builder facts) {
        facts.add(run.modules());
        return new EventCoverage(run.tables(), "jdk.ModuleExport")
                .byData(!run.modules().exports().isEmpty());
    }

    static Coverage reads(Run run, Facts.Builder facts) {
        return new EventCoverage(run.tables(), "jdk.ModuleRequire")
                .byData(!run.modules().reads().isEmpty());
    }
}
