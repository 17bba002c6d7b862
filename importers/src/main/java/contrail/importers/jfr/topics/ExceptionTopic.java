package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.model.facts.Coverage;
import contrail.model.facts.Exceptions;
import contrail.model.facts.Facts;
import contrail.model.table.EventTable;
import contrail.model.table.Field;

/** The exceptions that the JVM recorded. */
final class ExceptionTopic {
    private static final String TYPE = "jdk.JavaExceptionThrow";

    private ExceptionTopic() {}

    static Coverage extract(Run run, Facts.Builder facts) {
        EventTable table = run.tables().get(TYPE);
        facts.add(new Exceptions(table, table.column("message", Field.Type.TEXT)));
        return new EventCoverage(run.tables(), TYPE).unknownToOpenJ9().bySettings();
    }
}
