package contrail.model.extending;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Golden;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Scope;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.Ranking;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.threads.spans.Lanes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the two examples of CONTRIBUTING.md. */
class ExtendingTest {
    @TempDir
    Path folder;

    private Scope load() throws IOException {
        Path log = Files.writeString(folder.resolve("log"), "timeout 1000 4000 db:5432\ntimeout 5000 7000 mail:25\n");
        return Scope.of(Importers.load(LoadRequest.of(List.of(log)), List.of(TimeoutLog::new))
                .recordings()
                .getFirst());
    }

    @Test
    void newEvidenceReachesTheLanesAndTheVerdict() throws IOException {
        Scope scope = load();
        assertThat(Lanes.of(scope.recording()).lane(1).spans().size()).isGreaterThanOrEqualTo(2);
        assertThat(Findings.of(scope).getFirst().title()).contains("db:5432", "Db.executeQuery");
    }

    @Test
    void aNewRuleRanksBeforeWhatItExplains() throws IOException {
        List<Rule> rules =
                Stream.concat(Findings.RULES.stream(), Stream.of(PeerRule.RULE)).toList();
        Finding first = Ranking.of(rules, load(), Golden.UTC).getFirst();
        assertThat(first.facts()).isEqualTo(new PeerRule.Peers(2));
        assertThat(first.explains()).containsExactly("slow-io");
    }
}
