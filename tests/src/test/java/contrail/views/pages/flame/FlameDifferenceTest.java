package contrail.views.pages.flame;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.model.Scope;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Per;
import contrail.views.draw.Palette;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlameDifferenceTest {
    private static final Palette PALETTE = Drawn.DISPLAY.palette();

    private final Scope before = sampled(Map.of("a.Main.run a.A.steady", 20, "a.Main.run a.A.vanished", 20));
    private final Scope after =
            sampled(Map.of("a.Main.run a.A.steady", 20, "a.Main.run a.A.added", 19, "a.Main.run a.A.rare", 1));
    private final FlameChart chart = FlameChart.of(after).against(new ComparedScopes(before, after, Per.SECOND));

    @Test
    void onlyWhatChangedBeyondChanceIsColoured() {
        Drawn drawn = Drawn.of(chart, 4000, 300);
        assertThat(drawn.behind("a.A.added").colour()).isEqualTo(PALETTE.grew());
        assertThat(drawn.behind("a.A.rare").colour())
                .isEqualTo(drawn.behind("a.A.steady").colour())
                .isNotEqualTo(PALETTE.grew());
        assertThat(drawn.hitOn("a.A.added").tooltip()).contains("0 before, 1.90 after, per second: +1.90 (new)");
        assertThat(drawn.strings()).contains("Grew", "Shrank").doesNotContain("a.A.vanished");
    }

    @Test
    void theBaselinesWidthsShowWhatVanished() {
        FlameDifference difference = requireNonNull(chart.difference()).withWidths(true);
        FlameChart plain = FlameChart.of(before);
        Drawn drawn = Drawn.of(new FlameChart(before, plain.tree(), false, List.of(), plain.matches(), 0, difference));
        assertThat(drawn.behind("a.A.vanished").colour()).isEqualTo(PALETTE.shrank());
        assertThat(drawn.hitOn("a.A.vanished").tooltip()).contains("2.00 before, 0 after");
    }

    @Test
    void aBaselineWithoutSamplesColoursNothing() {
        Scope blind = Scope.of(Examples.notRecording(Topic.CPU_SAMPLES, ""));
        Drawn drawn = Drawn.of(FlameChart.of(after).against(new ComparedScopes(blind, after, Per.SECOND)));
        assertThat(drawn.strings()).contains("Not recorded on both sides");
        assertThat(drawn.boxes(PALETTE.grew())).isEmpty();
    }

    /** All the samples lie within the ten seconds of the recording. */
    private static Scope sampled(Map<String, Integer> counts) {
        Constructed recording = new Constructed();
        TableBuilder samples = recording.table();
        counts.forEach((stack, count) -> {
            List<Frame> frames = Stream.of(stack.split(" "))
                    .map(name -> new Frame(new Method("", name, ""), 0))
                    .toList();
            for (int i = 0; i < count; i++) {
                samples.add(0, 0, 1, recording.symbols().internStack(frames.reversed()));
            }
        });
        EventTable table = samples.build();
        recording
                .facts()
                .add(new Samples(
                        Samples.Kind.CPU,
                        table,
                        Column.constant(table.size(), 1),
                        Column.constant(table.size(), 0),
                        0));
        return Scope.of(recording.build(1, Examples.SPAN.endNanos()));
    }
}
