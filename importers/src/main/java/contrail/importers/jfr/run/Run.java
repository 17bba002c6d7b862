package contrail.importers.jfr.run;

import contrail.model.TimeRange;
import contrail.model.facts.ModuleExports;

/** One JVM run as it was recorded, from which the facts are extracted. */
public record Run(RunTables tables, RunThreads threads, ModuleExports modules, TimeRange span) {}
