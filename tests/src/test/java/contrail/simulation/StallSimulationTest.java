package contrail.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Holds the inference of holders to the truth of simulated servers. {@code tests/run simulation 10} shows where it errs. */
class StallSimulationTest {
    private static final int SEEDS = 80;

    @Test
    void blamesTheCodeThatHeldTheResourceOrSaysNothing() {
        Score score = Score.of(Simulation.run(SEEDS));

        assertThat(score.seeds()).as("seeds that stalled").isGreaterThan(SEEDS / 2);
        assertThat(score.wrongOfBlamed())
                .as("wrong share of the blamed time, in %s", score)
                .isLessThan(0.05);
        assertThat(score.right()).as("right share of the stalled time").isGreaterThan(0.45);
    }
}
