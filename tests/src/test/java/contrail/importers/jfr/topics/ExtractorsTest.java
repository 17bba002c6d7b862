package contrail.importers.jfr.topics;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.ErrorLog;
import contrail.importers.jfr.run.RecorderSettings;
import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.jfr.run.RunThreads;
import contrail.model.TimeRange;
import contrail.model.data.Problem;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExtractorsTest {
    @Test
    void aFaultyExtractorCostsOnlyItsTopic() {
        RunTables tables = new RunTables(Map.of(), new Symbols(), new RecorderSettings(), false, false);
        Run run = new Run(tables, new RunThreads(), ModuleExports.NONE, new TimeRange(0, 1));
        RuntimeException bug = new IllegalStateException("a bug");
        Extractors.Extractor faulty = (_, _) -> {
            throw bug;
        };
        List<Problem> problems = new ArrayList<>();
        try (ErrorLog log = new ErrorLog()) {
            Facts facts = Extractors.extract(
                    run, topic -> topic == Topic.PARKS ? faulty : Extractors.of(topic), "app.jfr", problems);
            assertThat(facts.coverage(Topic.PARKS).recorded()).isFalse();
            assertThat(facts.coverage(Topic.SLEEPS)).isNotEqualTo(facts.coverage(Topic.PARKS));
            assertThat(problems)
                    .singleElement()
                    .extracting(Problem::message)
                    .asString()
                    .contains("fault in Contrail", "Parking");
            assertThat(log.errors()).containsExactly(bug);
        }
    }
}
