package contrail.views.selection;

import static contrail.fixtures.Constructed.MILLI;
import static contrail.fixtures.Incident.millis;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Bookmark;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class SelectionTest {
    private final Recording recording = Incident.recording();
    private final Selection selection = new Selection(recording);

    @Property(tries = 200)
    void noZoomOrPanLeavesTheRecording(
            @ForAll @DoubleRange(min = 0.01, max = 1e9) double factor,
            @ForAll @LongRange(max = 1000 * MILLI) long around,
            @ForAll @DoubleRange(min = -50, max = 50) double pan) {
        selection.zoom(factor, around);
        selection.pan(pan);
        TimeRange view = selection.view().get();
        assertThat(view.union(recording.span())).isEqualTo(recording.span());
        assertThat(view.lengthNanos()).isGreaterThanOrEqualTo(1000);
    }

    @Test
    void aZoomKeepsThePointUnderThePointer() {
        selection.zoom(2, 200 * MILLI);
        assertThat(selection.view().get()).isEqualTo(millis(100, 600));
    }

    @Test
    void backAndForwardRestoreScopeAndView() {
        Scope part = Scope.of(recording).with(millis(100, 400));
        selection.select(part);
        selection.fit();
        assertThat(selection.view().get()).isEqualTo(millis(50, 450));
        selection.back();
        assertThat(selection.view().get()).isEqualTo(recording.span());
        selection.back();
        assertThat(selection.scope().get().isWhole()).isTrue();
        selection.forward();
        assertThat(selection.scope().get()).isEqualTo(part);
        selection.clear();
        selection.forward();
        assertThat(selection.view().get()).as("a new step ends the way forward").isEqualTo(recording.span());
    }

    @Test
    void aDragIsMarkedBeforeItIsSelected() {
        selection.dragged().set(millis(1, 2));
        assertThat(selection.marked().range()).isEqualTo(millis(1, 2));
        assertThat(selection.scope().get().isWhole()).isTrue();
    }

    @Test
    void theAnchorIsTheFocusWhileThatIsInView() {
        selection.focus().set(Incident.spanAt(recording, "worker-2", 300));
        assertThat(selection.anchorNanos()).isEqualTo(200 * MILLI);
        selection.show(millis(800, 900));
        assertThat(selection.anchorNanos()).isEqualTo(850 * MILLI);
        selection.bringIntoView(millis(200, 610));
        assertThat(selection.view().get().contains(200 * MILLI)).isTrue();
    }

    @Test
    void bookmarksToggleAndAreVisitedInACircle() {
        LongStream.of(700, 300, 500, 501).forEach(at -> selection.toggleBookmark(at * MILLI));
        assertThat(selection.bookmarks().get()).extracting(Bookmark::nanos).containsExactly(300 * MILLI, 700 * MILLI);
        selection.show(millis(400, 500));
        selection.nextBookmark();
        assertThat(selection.view().get()).isEqualTo(millis(650, 750));
        selection.nextBookmark();
        assertThat(selection.view().get()).isEqualTo(millis(250, 350));
    }
}
