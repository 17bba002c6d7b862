package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.app.files.Sample;
import contrail.fixtures.Cli;
import contrail.fixtures.Recorded;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CompareCommandTest {
    private Path sample;

    @BeforeEach
    void findSample() throws IOException {
        sample = Sample.files().getFirst();
    }

    @Test
    void aRecordingIsNoChangeFromItself() throws IOException {
        JsonNode result = Cli.json("compare", sample, sample, "--fail-on", "info");

        assertThat(result.get("headline").asText()).isEqualTo("Nothing changed beyond noise.");
        assertThat(result.get("changes"))
                .isNotEmpty()
                .allMatch(change -> change.get("before").equals(change.get("after")));
        assertThat(result.get("findings")).isEmpty();
    }

    @Test
    void aNewDeadlockFailsTheGate() throws IOException {
        Cli result = Cli.run("compare", Recorded.file("convoy"), Recorded.file("deadlock"), "--fail-on", "critical");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).containsIgnoringCase("new: Deadlock");
        assertThat(Cli.run("compare", Recorded.file("deadlock"), Recorded.file("deadlock"), "--fail-on", "info")
                        .status())
                .isZero();
    }

    @Test
    void oneFileIsComparedWithItsOwnRange() throws IOException {
        JsonNode forwards = Cli.json("compare", "--demo", "--baseline-to", "2s", "--from", "2s", "--to", "4s");
        JsonNode backwards =
                Cli.json("compare", "--demo", "--baseline-from", "2s", "--baseline-to", "4s", "--to", "2s");
        JsonNode rise = Cli.row(forwards.get("changes"), "name", "in all");
        JsonNode fall = backwards
                .get("changes")
                .valueStream()
                .filter(change -> change.get("name").equals(rise.get("name"))
                        && change.get("topic").equals(rise.get("topic")))
                .findFirst()
                .orElseThrow();

        assertThat(rise.get("before")).isEqualTo(fall.get("after")).isNotEqualTo(rise.get("after"));
    }

    @Test
    void figuresMayBePerEvent() throws IOException {
        JsonNode perOrder = Cli.json("compare", sample, sample, "--per", "shop.Order");
        JsonNode perSecond = Cli.json("compare", sample, sample);

        assertThat(perOrder.get("per").asText()).isEqualTo("shop.Order");
        assertThat(Cli.row(perOrder.get("changes"), "topic", "cpu").get("unit").asText())
                .isEqualTo("ns/event");
        assertThat(Cli.row(perOrder.get("changes"), "topic", "cpu").get("after").asLong())
                .isLessThan(Cli.row(perSecond.get("changes"), "topic", "cpu")
                        .get("after")
                        .asLong());
    }

    @Test
    void wrongUsageAndUnreadableFilesAreToldFromAFailedGate() {
        assertThat(Cli.run("compare", sample).err()).contains("Name two files");
        assertThat(Cli.run("compare", sample, sample, sample).status()).isEqualTo(2);
        assertThat(Cli.run("compare", sample, sample, "--per", "nothing").err()).contains("has no nothing event");
        assertThat(Cli.run("compare", "missing.jfr", sample).status())
                .isEqualTo(Cli.run("findings", "missing.jfr").status());
        assertThat(Cli.run("compare", sample, "missing.jfr").status())
                .isEqualTo(Cli.run("findings", "missing.jfr").status());
    }
}
