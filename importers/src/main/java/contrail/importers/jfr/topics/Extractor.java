package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;

/** Reads one topic from a run. */
interface Extractor {
    /** Adds the topic's facts, and says how far the run covers it. */
    Coverage extract(Run run, Facts.Builder facts);
}
