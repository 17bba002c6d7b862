package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;

/** Reads one topic from a run. */
interface Extractor {
    /** Adds the topic's facts, and says how far the run covers it. */
    Coverage extract(Run run, Facts.Builder facts);
}
