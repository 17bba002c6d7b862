package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class StacksCommandTest {
    private static final String RUN = "java.lang.Thread.run";

    @Test
    void selfWeightsAddUpToTheTotalAlsoAfterStepsAndBySplit() throws IOException {
        JsonNode plain = Cli.json("stacks", "--demo");
        long total = plain.get("total").asLong();
        assertThat(plain.get("measure").asText()).isEqualTo("cpu");
        assertThat(Cli.sum(plain.get("methods"), "self")).isPositive().isEqualTo(total);

        JsonNode mine = Cli.json(
                "stacks",
                "--demo",
                "--only-my-code",
                "--my-code",
                "contrail",
                "--fold-recursion",
                "--hide",
                "java.*",
                "--split",
                "thread");
        assertThat(Cli.sum(mine.get("methods"), "self")).isEqualTo(total);
        assertThat(Cli.sum(mine.get("groups"), "self")).isEqualTo(total);
        assertThat(mine.get("methods").findValuesAsText("name"))
                .noneMatch(name -> name.startsWith("java."))
                .anyMatch(name -> name.startsWith("contrail."));
    }

    @Test
    void stepsApplyInTheOrderGivenAndTakeTheEndOfAName() throws IOException {
        long under = Cli.row(Cli.json("stacks", "--demo").get("methods"), "name", RUN)
                .get("total")
                .asLong();
        assertThat(Cli.json("stacks", "--demo", "--focus", "lang.Thread.run", "--hide", RUN)
                        .get("total")
                        .asLong())
                .isEqualTo(under);
        assertThat(Cli.json("stacks", "--demo", "--hide", RUN, "--focus", RUN)
                        .get("total")
                        .asLong())
                .isZero();
        assertThat(Cli.row(Cli.json("stacks", "--demo", "--fold", RUN).get("methods"), "name", RUN)
                        .get("self")
                        .asLong())
                .isEqualTo(under);
        assertThat(Cli.json("stacks", "--demo", "--exclude", RUN).get("methods").findValuesAsText("name"))
                .doesNotContain(RUN);

        JsonNode answers = Cli.json("stacks", "--demo", "--callees", RUN, "--lines", RUN);
        assertThat(Cli.sum(answers.get("callees"), "total")).isEqualTo(under);
        assertThat(Cli.sum(answers.get("lines"), "total")).isEqualTo(under);
    }

    @Test
    void whatIsMissingIsSaid() throws IOException {
        assertThat(Cli.run("stacks", "--demo", "--measure", "wall").out()).contains("not recorded");
        assertThat(Cli.json("stacks", "--demo", "--callers", "nowhere")
                        .get("notes")
                        .toString())
                .contains("No stack has nowhere");
    }

    @Test
    void wrongOptionsAreRefused() {
        for (List<String> options : List.of(
                List.of("--measure", "heat"),
                List.of("--depth", "0"),
                List.of("--my-code", "1+1"),
                List.of("--lines", "java.*"))) {
            Cli result = Cli.run("stacks", "--demo", options.getFirst(), options.getLast());
            assertThat(result.status()).isEqualTo(2);
            assertThat(result.err()).contains(options.getFirst());
        }
    }
}
