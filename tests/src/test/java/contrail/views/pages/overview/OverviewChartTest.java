package contrail.views.pages.overview;

import static contrail.fixtures.Constructed.MILLI;
import static contrail.fixtures.Drawn.PALETTE;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.fixtures.Incident;
import contrail.fixtures.Outage;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Per;
import contrail.model.rules.Finding;
import contrail.views.draw.Box;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.pages.Pages;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.TimeAxis;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class OverviewChartTest {
    private static final TextOptions OPTIONS = TextOptions.masked(ZoneOffset.UTC);
    private static final Box BOUNDS = new Box(0, 0, 1000, 600);

    private final Recording recording = Incident.recording();
    private final Scope whole = Scope.of(recording);
    private final TimeAxis axis = TimeAxis.of(recording.span(), BOUNDS);

    @Test
    void theTracksShareOneRulerAndTheMissingOnesOneLine() {
        Drawn drawn = draw(whole);

        assertThat(drawn.strings())
                .containsSubsequence(
                        "Stalled threads", "CPU load", "Pauses", "Longest 20.0 ms", "Nothing to draw: Heap, Exceptions")
                .containsOnlyOnce("Time (UTC)")
                .doesNotContain("Heap", "Exceptions");
        assertThat(drawn.boxes(PALETTE.danger()))
                .isNotEmpty()
                .allMatch(box -> box.bottom() < drawn.text("CPU load").baseline());
    }

    @Test
    void tooltipsGiveValuesAndNamesLeadToPages() {
        Drawn drawn = draw(whole);

        assertThat(hitAt(drawn, "Stalled threads", 300).tooltip()).containsPattern("Stalled threads: [2-4]");
        assertThat(hitAt(drawn, "CPU load", 300).tooltip()).contains("JVM user 50");
        assertThat(hitAt(drawn, "Pauses", 710).tooltip()).contains("GC pause: 20.0 ms");
        assertThat(hitAt(drawn, "Pauses", 300).tooltip()).contains("GC pause: none here");
        assertThat(drawn.hitOn("CPU load").subject()).isEqualTo(new Target.PageLink("cpu"));
        assertThat(Track.values()).allMatch(track -> Pages.find(track.page()).isPresent());
    }

    @Test
    void theStalledThreadsFollowTheSelectedOnes() {
        assertThat(draw(Scope.of(Outage.recording()).with(ThreadFilter.of(Outage.FIRST_WORKER)))
                        .strings())
                .contains("Up to 1 of 1 selected")
                .doesNotContain("CPU load");
    }

    @Test
    void findingsAreShadedByTheirSeverityAndAnswerAClick() {
        Headline words = new Headline("", "");
        List<IncidentMark> marks = List.of(
                new IncidentMark(0, Finding.Severity.CRITICAL, "Deadlock", words, Incident.millis(100, 400)),
                new IncidentMark(1, Finding.Severity.WARNING, "Slow I/O", words, Incident.millis(300, 600)),
                new IncidentMark(2, Finding.Severity.INFO, "Note", words, Incident.millis(800, 900)),
                new IncidentMark(3, Finding.Severity.WARNING, "Timeless", words, null));
        Drawn drawn = Drawn.of(new OverviewChart(whole, recording.span(), null, marks, OverviewChart.Stage.TRACKS));

        assertThat(drawn.behind("1  Deadlock, 300 ms").colour()).isEqualTo(PALETTE.danger());
        assertThat(drawn.text("2  Slow I/O, 300 ms").baseline())
                .isGreaterThan(drawn.text("1  Deadlock, 300 ms").baseline());
        assertThat(drawn.boxes(Palette.translucent(PALETTE.system(), 0.12)))
                .singleElement()
                .matches(box -> box.x() == Math.floor(axis.x(300 * MILLI))
                        && box.bottom() > drawn.text("Pauses").baseline());
        assertThat(hitAt(drawn, "CPU load", 500).subject()).isEqualTo(new Target.Finding(1));
        assertThat(hitAt(drawn, "CPU load", 350).subject())
                .as("the higher rank wins")
                .isEqualTo(new Target.Finding(0));
        assertThat(hitAt(drawn, "CPU load", 850).subject())
                .as("a note has no shade")
                .isNull();
        assertThat(drawn.prose()).doesNotContain("Timeless");
    }

    /** The launch benchmark waits for this colour. */
    @Test
    void theOutlineHasTheCpuLoadAndNothingThatNeedsAnIndex() {
        Drawn drawn = Drawn.of(new OverviewChart(whole, recording.span()).at(OverviewChart.Stage.OUTLINE));

        assertThat(drawn.boxes(PALETTE.user())).anyMatch(box -> box.width() > 100);
        assertThat(drawn.boxes(PALETTE.danger())).isEmpty();
        assertThat(drawn.text("CPU load")).isEqualTo(draw(whole).text("CPU load"));
    }

    @Test
    void anExportSaysWhatItsNumbersStandFor() {
        Drawn drawn = Drawn.of(OverviewPage.PAGE.chart().orElseThrow().apply(whole, OPTIONS));

        assertThat(drawn.prose())
                .contains(Headline.of(Findings.of(whole, OPTIONS).getFirst()).first());
        assertThat(drawn.pointOf("Finding 1, critical").x())
                .as("the dump with the deadlock")
                .isCloseTo(axis.x(900 * MILLI), Offset.offset(12.0));
        assertThat(drawn.hit("Finding 2, warning").subject()).isEqualTo(new Target.Finding(1));
    }

    @Test
    void aBaselineIsADashedLineWithItsOwnReading() {
        Drawn drawn = Drawn.of(new OverviewChart(whole, recording.span())
                .against(new ComparedScopes(Scope.of(Incident.recording()), whole, Per.SECOND)));

        assertThat(drawn.lines(BaselineOverlay.colour(PALETTE)))
                .hasSizeGreaterThan(3)
                .allMatch(Drawn.Line::dashed);
        assertThat(hitAt(drawn, "Pauses", 710).tooltip()).endsWith("Baseline: 20.0 ms");
    }

    @Test
    void dumpsShowTheirStatesAndPoolsInsteadOfAnEmptyGrid() {
        Drawn series = draw(Scope.of(dumps(1, 3)));
        Drawn single = draw(Scope.of(dumps(3)));

        assertThat(series.strings())
                .containsSubsequence("Not idle, by dump", "Up to 3 stalled", "Threads by pool", "t*", "3 of 4 stalled");
        assertThat(series.hit("Dump 2").subject()).isEqualTo(new Focus.Dumped(1, List.of()));
        assertThat(single.strings()).contains("3 of 4 stalled").doesNotContain("Time (UTC)", "CPU load");
        assertThat(single.hit("Blocked: 3 threads").subject()).isEqualTo(new Focus.Dumped(0, List.of(1, 2, 3)));
    }

    @Test
    void aTraceShowsItsCalls() {
        assertThat(draw(Scope.of(Examples.calls())).strings()).contains("Calls").doesNotContain("CPU load");
    }

    /** A dump for each second, with so many of four threads blocked. */
    private static Recording dumps(int... blocked) {
        Constructed constructed = new Constructed();
        List<Frame> stack = List.of(new Frame(new Method("shop.Till", "pay", "()V"), 1));
        for (int dump = 0; dump < blocked.length; dump++) {
            List<ThreadDump.Entry> entries = new ArrayList<>();
            for (int thread = 1; thread <= 4; thread++) {
                entries.add(
                        thread <= blocked[dump]
                                ? new ThreadDump.Entry(thread, ThreadState.BLOCKED, stack, "shop.Till", 1, 4)
                                : new ThreadDump.Entry(thread, ThreadState.RUNNING, stack, null, 0, 0));
            }
            constructed.facts().add(new ThreadDump(dump * Examples.SECOND, entries, true));
        }
        return constructed.build(4, (blocked.length - 1) * Examples.SECOND);
    }

    private Hit hitAt(Drawn drawn, String track, long millis) {
        return drawn.hitAt(axis.x(millis * MILLI), drawn.text(track).baseline() + 10)
                .orElseThrow();
    }

    private static Drawn draw(Scope scope) {
        return Drawn.of(new OverviewChart(scope, scope.recordedRange()));
    }
}
