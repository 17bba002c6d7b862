package contrail.views.selection;

import static contrail.fixtures.Constructed.MILLI;
import static contrail.fixtures.Incident.millis;
import static contrail.fixtures.Incident.spanAt;
import static contrail.fixtures.Incident.thread;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.Bookmark;
import contrail.model.data.table.EventRef;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Ownership;
import contrail.views.focus.Focus;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Swapping a snapshot, without the toolkit. */
class SessionTest {
    private final Recording first = Incident.recording();
    private final Recording later = Incident.later();
    private final Session session = new Session(Incident.workspace(first));
    private final Selection selection = session.selection();

    @Test
    void everythingStaysEverything() {
        swap(later);
        assertThat(session.workspace().get().combined()).isSameAs(later);
        assertThat(selection.scope().get()).isEqualTo(Scope.of(later));
        assertThat(selection.view().get()).isEqualTo(later.span());
    }

    @Test
    void rangeThreadsZoomBookmarksAndHistoryAreCarriedOver() {
        selection.select(scope(first, millis(100, 200), "holder"));
        selection.select(scope(first, millis(300, 400), "runner"));
        selection.select(scope(first, millis(500, 600), "left"));
        selection.back();
        selection.show(millis(250, 450));
        selection.toggleBookmark(333 * MILLI);
        swap(later);
        assertThat(selection.scope().get()).isEqualTo(scope(later, millis(300, 400), "runner"));
        assertThat(selection.view().get()).isEqualTo(millis(250, 450));
        assertThat(selection.bookmarks().get()).extracting(Bookmark::nanos).containsExactly(333 * MILLI);
        selection.forward();
        assertThat(selection.scope().get()).isEqualTo(scope(later, millis(500, 600), "left"));
        selection.back();
        selection.back();
        assertThat(selection.scope().get()).isEqualTo(scope(later, millis(100, 200), "holder"));
        assertThat(selection.view().get()).isEqualTo(later.span());
    }

    @Test
    void whatIsGoneIsDropped() {
        selection.select(scope(first, millis(100, 200), "holder"));
        selection.select(scope(first, millis(300, 400), "runner"));
        selection.show(millis(250, 450));
        selection.toggleBookmark(333 * MILLI);
        Recording other = Incident.recording(List.of("holder"), millis(500, 2000));
        swap(other);
        assertThat(selection.scope().get()).isEqualTo(Scope.of(other));
        assertThat(selection.view().get()).isEqualTo(other.span());
        assertThat(selection.bookmarks().get()).isEmpty();
    }

    @Test
    void aBookmarkWithANoteSurvivesTheToggleAndTheLossOfItsTime() {
        Bookmark noted = new Bookmark(333 * MILLI, "It begins");
        selection.setBookmarks(List.of(noted));
        selection.toggleBookmark(333 * MILLI);
        swap(Incident.recording(List.of("holder"), millis(500, 2000)));
        assertThat(selection.bookmarks().get()).containsExactly(noted);
    }

    @Test
    void aThreadIsFoundByItsIdsAndElseByAUniqueName() {
        Recording before = Incident.recording(List.of("a#1", "a#2", "b#3", "c#4", "twin", "twin"), millis(0, 1000));
        Recording after = Incident.recording(List.of("twin", "twin", "c#8", "c#9", "b#7", "a#2"), millis(0, 1000));
        assertThat(ThreadKey.match(before, after)).containsExactly(0, 0, 6, 5, 0, 1, 2);
    }

    @TestFactory
    Stream<DynamicTest> eachKindOfFocusIsFoundAgainOrDropped() {
        Map<String, Function<Recording, Focus>> kinds = Map.of(
                "wait", recording -> spanAt(recording, "worker-2", 300),
                "one of three like events",
                        recording ->
                                new Focus.Event(new EventRef(recording.tables().getFirst(), 1)),
                "sampled span", recording -> spanAt(recording, "runner", 150),
                "span that has grown", recording -> spanAt(recording, "left", 950),
                "thread", recording -> new Focus.OneThread(thread(recording, "runner")),
                "cause",
                        recording -> new Focus.Cause(
                                Blocking.of(Scope.of(recording)).rootCauses().getFirst()),
                "lock",
                        recording -> new Focus.Lock(
                                Ownership.of(recording).monitors().getFirst()),
                "deadlock",
                        recording ->
                                new Focus.Ring(Deadlock.of(Scope.of(recording)).getFirst()));
        return kinds.entrySet().stream()
                .map(kind -> DynamicTest.dynamicTest(kind.getKey(), () -> {
                    swap(first);
                    selection.focus().set(kind.getValue().apply(first));
                    swap(later);
                    assertThat(selection.focus().get())
                            .isEqualTo(kind.getValue().apply(later));
                    swap(Incident.recording(List.of("stranger"), millis(0, 1000)));
                    assertThat(selection.focus().get()).isEqualTo(Focus.none());
                }));
    }

    @Test
    void aModuleStaysFocusedWhileItExists() {
        selection.focus().set(new Focus.Module("shop"));
        swap(later);
        assertThat(selection.focus().get()).isEqualTo(new Focus.Module("shop"));
        swap(new Constructed().build(1, MILLI));
        assertThat(selection.focus().get()).isEqualTo(Focus.none());
    }

    @Test
    void whatIsChosenWhileASwapIsPreparedIsCarriedOverToo() {
        Session.Swap swap = session.prepare(Incident.workspace(later));
        selection.select(scope(first, millis(1, 2), "holder"));
        selection.focus().set(spanAt(first, "worker-1", 300));
        session.apply(swap);
        assertThat(selection.scope().get()).isEqualTo(scope(later, millis(1, 2), "holder"));
        assertThat(selection.focus().get()).isEqualTo(spanAt(later, "worker-1", 300));
    }

    @Test
    void aSwapThatAnotherHasOvertakenStillMatchesTheThreads() {
        selection.select(scope(first, millis(1, 2), "holder"));
        Recording last = Incident.recording(List.of("runner", "holder"), millis(0, 3000));
        Session.Swap slow = session.prepare(Incident.workspace(last));
        swap(later);
        session.apply(slow);
        assertThat(selection.scope().get()).isEqualTo(scope(last, millis(1, 2), "holder"));
    }

    @Test
    void aBaselineMovesWithItsOwnSnapshotOnly() {
        session.baseline().set(scope(first, millis(1, 2), "holder"));
        swap(later);
        assertThat(session.baseline().get()).isEqualTo(scope(later, millis(1, 2), "holder"));
        session.baseline().set(Scope.of(first));
        swap(Incident.recording());
        assertThat(session.baseline().get()).isEqualTo(Scope.of(first));
    }

    private void swap(Recording next) {
        session.apply(session.prepare(Incident.workspace(next)));
    }

    private static Scope scope(Recording recording, TimeRange range, String name) {
        return new Scope(recording, range, ThreadFilter.of(thread(recording, name)));
    }
}
