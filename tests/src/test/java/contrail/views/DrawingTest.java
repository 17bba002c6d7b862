package contrail.views;

import static contrail.fixtures.Drawn.PALETTE;
import static contrail.fixtures.Examples.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.model.TimeRange;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.TableBuilder;
import contrail.model.data.text.Secrecy;
import contrail.model.data.text.Units;
import contrail.views.draw.Box;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.ImageSurface;
import contrail.views.draw.SvgSurface;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.graph.Camera;
import contrail.views.graph.Graph;
import contrail.views.graph.GraphLayout;
import contrail.views.graph.GraphPainter;
import contrail.views.time.TimeAxis;
import contrail.views.time.Tracks;
import java.awt.image.BufferedImage;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts that charts share: drawings and their surfaces, graphs, the time axis and tracks. */
class DrawingTest {
    private static final Box BOX = new Box(0, 0, 1000, 200);
    private static final int RED = 0xFFFF0000;
    private static final int BLUE = 0xFF0000FF;
    private static final Focus FIRST = new Focus.OneThread(1);
    private static final Graph GRAPH = new Graph(
            List.of(
                    new Graph.Vertex("first", "a note", Graph.Role.CULPRIT, new Hit("one", FIRST)),
                    new Graph.Vertex("second", "", Graph.Role.HUB, new Hit("two", null))),
            List.of(new Graph.Edge(0, 1, "holds", 1, true, Graph.Role.CULPRIT, "the edge")));

    private final Drawing drawing = new Drawing(Drawn.DISPLAY, BOX.width(), BOX.height());

    @Test
    void laterRegionsLieOnTopUnlessTheyDoNotAnswer() {
        drawing.probe(BOX, (_, _) -> new Hit("below", null));
        drawing.probe(BOX, (x, _) -> x < 10 ? new Hit("above", null) : null);
        assertThat(drawing.hit(5, 5).tooltip()).isEqualTo("above");
        assertThat(drawing.hit(50, 5).tooltip()).isEqualTo("below");
        assertThat(drawing.hit(50, 500)).isNull();
    }

    @Test
    void aParagraphWrapsAtSpacesAndElidesItsLastLine() {
        drawing.paragraph("one two three four five six seven eight", new Box(0, 0, 60, 200), TextStyle.of(RED), 2);
        List<Drawn.Text> lines = Drawn.of(drawing).texts();
        assertThat(lines).hasSize(2).allMatch(line -> line.box().right() <= 60);
        assertThat(lines.getFirst().text()).isEqualTo("one two");
        assertThat(lines.getLast().text()).startsWith("three").endsWith("…");
    }

    @Test
    void svgAndImageHoldTheSameShapes() {
        drawing.clipped(new Box(0, 0, 10, 10), () -> drawing.fill(5, 5, 20, 20.126, RED));
        drawing.pixels(30, 0, 3, 2, new int[] {RED, RED, 0, BLUE, BLUE, BLUE});
        drawing.arrow(BLUE, 4, false, 50, 50, 100, 50);
        drawing.text("a<b\u0001", new Box(200, 0, 100, 20), RED);
        assertThat(SvgSurface.render(drawing))
                .contains(
                        "viewBox=\"0 0 10 10\"><rect x=\"5\" y=\"5\" width=\"20\" height=\"20.13\" rx=\"0\" fill=\"#ff0000\"",
                        "fill=\"#ff0000\" d=\"M0 0h2V1H0z\"",
                        "fill=\"#0000ff\" d=\"M0 1h2V2H0zM2 1h1V2H2z\"",
                        "<polyline points=\"50 50 91 50\"",
                        "<polygon points=\"100 50 90 55.5 90 44.5\"",
                        ">a&lt;b </text>");
        BufferedImage image = ImageSurface.render(drawing, 1);
        assertThat(List.of(image.getRGB(7, 7), image.getRGB(12, 7), image.getRGB(30, 1), image.getRGB(70, 50)))
                .containsExactly(RED, PALETTE.background(), BLUE, BLUE);
    }

    @Test
    void aGraphRunsFromLeftToRightAndAnswersThePointer() {
        Drawn drawn = paint(Camera.FIT, Focus.none());
        assertThat(Stream.of("first", "holds", "second")
                        .map(text -> drawn.text(text).x()))
                .isSorted();
        assertThat(drawn.lines(GraphPainter.colour(Graph.Role.CULPRIT, PALETTE)))
                .singleElement()
                .matches(Drawn.Line::dashed);
        assertThat(drawn.hitOn("a note").subject()).isEqualTo(FIRST);
        assertThat(drawn.hitOn("holds").tooltip()).isEqualTo("the edge");
    }

    @Test
    void theFocusAccentsItsEdgesAndTheCameraZooms() {
        Drawn zoomed = paint(Camera.FIT.zoomed(2, Point2D.ZERO).moved(5, 0), FIRST);
        assertThat(zoomed.lines(PALETTE.accent())).hasSize(1);
        assertThat(zoomed.text("first").size())
                .isEqualTo(2 * paint(Camera.FIT, FIRST).text("first").size());
    }

    @Test
    void anEmptyGraphDrawsNothing() {
        GraphPainter.draw(
                drawing,
                BOX,
                GraphLayout.of(new Graph(List.of(), List.of()), GraphLayout.Shape.ACROSS),
                Camera.FIT,
                Focus.none());
        assertThat(Drawn.of(drawing).boxes(PALETTE.background())).containsExactly(BOX);
        assertThat(Drawn.of(drawing).texts()).isEmpty();
    }

    @Test
    void aLayoutNoticesCancellation() {
        GraphLayout.of(GRAPH, GraphLayout.Shape.ACROSS);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> GraphLayout.of(GRAPH, GraphLayout.Shape.ACROSS))
                    .isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "true, 10, 02:00:00.002",
        "true, 10000, 02:00:02",
        "true, 172800000, 01-01 06:00",
        "false, 1000, 0.2 s",
        "false, 3600000, 10 min"
    })
    void theRulerHasRoundTicksThatDoNotOverlap(boolean clockTime, long millis, String label) {
        Drawing ruled = new Drawing(
                new DisplayOptions(PALETTE, ZoneOffset.ofHours(2), clockTime, 1, Secrecy.MASKED), 1000, 200);
        TimeAxis.of(new TimeRange(0, millis * Constructed.MILLI), BOX).ruler(ruled, BOX, 0);
        List<Drawn.Text> texts = Drawn.of(ruled).texts();
        assertThat(texts).map(Drawn.Text::text).contains(label);
        assertThat(texts.stream().flatMap(text -> Stream.of(text.x(), text.box().right())))
                .isSorted();
    }

    @Test
    void aSelectionIsTaggedUnlessItIsOutsideOrTheWholeView() {
        TimeAxis axis = TimeAxis.of(Examples.SPAN, BOX);
        Stream.of(TimeRange.ALWAYS, Examples.SPAN, Examples.seconds(20, 30), Examples.seconds(1, 3))
                .forEach(range -> axis.selection(drawing, BOX, range));
        assertThat(Drawn.of(drawing).strings()).containsExactly(Units.duration(2 * SECOND));
    }

    @Test
    void manyPausesCostAFewBarsPerPixel() {
        TableBuilder builder = new Constructed().table();
        LongStream.range(0, 50_000).forEach(i -> builder.add(i * SECOND / 5000, 10, 0, 0));
        EventTable table = builder.build();
        TimeAxis axis = TimeAxis.of(Examples.SPAN, BOX);
        Tracks.pauses(drawing, axis, BOX, new Pauses(Pauses.Kind.GC, table, Column.constant(table.size(), 0)), 1);
        List<Box> bars = Drawn.of(drawing).boxes(PALETTE.pause(Pauses.Kind.GC));
        assertThat(bars.stream().map(Box::x).distinct()).hasSize(axis.pixels());
        assertThat(bars).hasSizeLessThan(3 * axis.pixels());
    }

    @Test
    void theStripShowsWhereTheViewLiesAlsoWithoutLoad() {
        Tracks.strip(drawing, BOX, Examples.quiet(), TimeAxis.of(Examples.seconds(5, 10), BOX));
        Drawn drawn = Drawn.of(drawing);
        double middle = TimeAxis.of(Examples.SPAN, BOX).x(5 * SECOND);
        assertThat(drawn.boxes(PALETTE.accent()).getFirst().x()).isCloseTo(middle, within(2.0));
        assertThat(drawn.boxes(PALETTE.border())).isEmpty();
        assertThat(drawn.hit("Drag").subject()).isEqualTo(new Target.Strip());
    }

    private static Drawn paint(Camera camera, Focus focus) {
        Drawing painted = new Drawing(Drawn.DISPLAY, BOX.width(), BOX.height());
        GraphPainter.draw(painted, BOX, GraphLayout.of(GRAPH, GraphLayout.Shape.ACROSS), camera, focus);
        return Drawn.of(painted);
    }
}
