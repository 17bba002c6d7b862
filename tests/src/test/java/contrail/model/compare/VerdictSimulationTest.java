package contrail.model.compare;

import static contrail.model.compare.SimulatedRun.PROGRAM;
import static contrail.model.compare.SimulatedRun.with;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.diagnosis.compare.CompareWording;
import contrail.model.diagnosis.compare.Comparison;
import contrail.model.diagnosis.compare.Per;
import contrail.model.diagnosis.compare.Verdict;
import contrail.model.rules.Finding;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How often the verdicts on CPU time are right, over seeded pairs of simulated runs. */
class VerdictSimulationTest {
    private static final int PAIRS = 40;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUnchangedProgramSeldomFails(boolean saturated) {
        assertThat(pairs(PROGRAM, PROGRAM, saturated))
                .filteredOn(VerdictSimulationTest::fails)
                .hasSizeLessThanOrEqualTo(PAIRS / 20);
    }

    @ParameterizedTest
    @CsvSource({
        "false, tax<price, 0.3, tax",
        "true, tax<price, 0.3, tax",
        "false, audit, 0.2, audit",
        "true, audit, 0.2, audit"
    })
    void aFifthMoreWorkFailsAndIsNamed(boolean saturated, String path, double cost, String name) {
        assertThat(pairs(PROGRAM, with(PROGRAM, path, cost), saturated))
                .filteredOn(pair -> fails(pair)
                        && named(pair, Verdict.WORSE).equals(List.of(name))
                        && named(pair, Verdict.BETTER).isEmpty())
                .hasSizeGreaterThanOrEqualTo(PAIRS * 9 / 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFixOfTheLargestMethodIsNotWorseForTheOthers(boolean saturated) {
        List<Comparison> pairs = pairs(with(PROGRAM, "parse", 1.2), PROGRAM, saturated);

        assertThat(pairs).noneMatch(VerdictSimulationTest::fails);
        assertThat(pairs).allMatch(pair -> CompareWording.lead(pair).startsWith("Better: CPU time in App.parse fell"));
    }

    @Test
    void aCallerIsNamedWhenAllThatItCallsGrew() {
        Map<String, Double> exporting =
                with(with(with(PROGRAM, "zip<export", 0.1), "sign<export", 0.1), "send<export", 0.1);

        assertThat(pairs(PROGRAM, exporting, true))
                .allMatch(pair -> named(pair, Verdict.WORSE).getFirst().equals("export"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void timeThatInliningMovesIsNoChange(boolean saturated) {
        Map<String, Double> inlined = with(with(PROGRAM, "tax<price", 0.28), "price", 0.02);

        assertThat(pairs(PROGRAM, inlined, saturated))
                .filteredOn(pair -> pair.changes().getFirst().isReal())
                .hasSizeLessThanOrEqualTo(PAIRS / 10);
    }

    @Test
    void aMethodThatSpinsIsNamedAgainstAnIdleBaseline() {
        assertThat(pairs(Map.of("spin", 0.0), Map.of("spin", 1.0), false))
                .allMatch(pair -> CompareWording.lead(pair).startsWith("Worse: CPU time in App.spin rose from 0 s"));
    }

    @Test
    void aRenamedMethodSeldomFails() {
        Map<String, Double> renamed = with(with(PROGRAM, "store", 0), "save", 0.25);

        assertThat(pairs(PROGRAM, renamed, true))
                .filteredOn(VerdictSimulationTest::fails)
                .hasSizeLessThanOrEqualTo(PAIRS / 20);
    }

    @Test
    void aRenumberedLambdaIsTheSameMethod() {
        Comparison comparison = pairs(with(PROGRAM, "lambda$run$1", 0.4), with(PROGRAM, "lambda$run$3", 0.4), true)
                .getFirst();

        assertThat(comparison.changes())
                .filteredOn(change -> change.name().contains("lambda"))
                .singleElement()
                .satisfies(change -> assertThat(change.relative()).isBetween(-0.25, 0.25));
    }

    @Test
    void anotherSamplingPeriodIsAWarningAndNoChange() {
        Random random = new Random(1);
        Comparison comparison = Comparison.of(
                SimulatedRun.of(PROGRAM, false, random),
                SimulatedRun.of(PROGRAM, false, random, 20 * Constructed.MILLI),
                Per.SECOND);

        assertThat(CompareWording.lead(comparison)).isEqualTo("Nothing changed beyond noise.");
        assertThat(comparison.warnings())
                .containsExactly("The sampling periods differ: 10.0 ms before and 20.0 ms after.");
    }

    @Test
    void aFewSamplesAreTooLittleData() {
        Scope run = SimulatedRun.of(PROGRAM, false, new Random(1));
        Scope moment = run.with(new TimeRange(0, 200 * Constructed.MILLI));

        assertThat(CompareWording.lead(Comparison.of(moment, moment, Per.SECOND)))
                .startsWith("There is too little data");
        assertThat(Comparison.of(run, run, new Per("none")).warnings())
                .containsExactly("Figures per none cannot be compared: one side has no such event.");
    }

    private static List<Comparison> pairs(Map<String, Double> before, Map<String, Double> after, boolean saturated) {
        Random random = new Random(1);
        return Stream.generate(() -> Comparison.of(
                        SimulatedRun.of(before, saturated, random),
                        SimulatedRun.of(after, saturated, random),
                        Per.SECOND))
                .limit(PAIRS)
                .toList();
    }

    private static boolean fails(Comparison comparison) {
        return comparison.fails(Finding.Severity.WARNING);
    }

    private static List<String> named(Comparison comparison, Verdict verdict) {
        return comparison.changes().stream()
                .filter(change -> change.verdict() == verdict && !change.isTotal())
                .map(change -> change.method().name())
                .toList();
    }
}
