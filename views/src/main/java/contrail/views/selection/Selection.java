package contrail.views.selection;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.Bookmark;
import contrail.views.focus.Focus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** What the user has chosen in one workspace. Views observe it and never call each other. FX thread only. */
public final class Selection {
    private static final long NARROWEST_NANOS = 1_000;

    private record Place(Scope scope, TimeRange view, String page) {}

    private final ObjectProperty<Scope> scope;
    private final ObjectProperty<TimeRange> view;
    private final ObjectProperty<TimeRange> dragged = new SimpleObjectProperty<>(TimeRange.ALWAYS);
    private final ObjectProperty<Focus> focus = new SimpleObjectProperty<>(Focus.none());
    private final ObjectProperty<List<Bookmark>> bookmarks = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<@Nullable Bookmark> annotating = new SimpleObjectProperty<>();
    private final Deque<Bookmark> deleted = new ArrayDeque<>();
    private final Deque<Place> back = new ArrayDeque<>();
    private final Deque<Place> forward = new ArrayDeque<>();

    private final ObjectProperty<String> page = new SimpleObjectProperty<>("");
    private Executor afterGesture = Runnable::run;
    private boolean inGesture;

    Selection(Recording recording) {
        scope = new SimpleObjectProperty<>(Scope.of(recording));
        view = new SimpleObjectProperty<>(recording.extent());
    }

    /** The current snapshot. A swap replaces it, so it must not be kept. */
    public Recording recording() {
        return scope.get().recording();
    }

    /** The time and threads that every figure follows. */
    public ReadOnlyObjectProperty<Scope> scope() {
        return scope;
    }

    /** The time that charts show. */
    public ReadOnlyObjectProperty<TimeRange> view() {
        return view;
    }

    /** The range under a drag that is still going on; otherwise {@link TimeRange#ALWAYS}. */
    public ObjectProperty<TimeRange> dragged() {
        return dragged;
    }

    public ObjectProperty<Focus> focus() {
        return focus;
    }

    public ReadOnlyObjectProperty<List<Bookmark>> bookmarks() {
        return bookmarks;
    }

    /** The id of the page in front, which Back and Forward set too. It is empty until there is one. */
    public ReadOnlyObjectProperty<String> page() {
        return page;
    }

    /** Notes that the window has turned to this page, as a step that Back undoes. */
    public void turnedTo(String pageId) {
        if (!page.get().isEmpty() && !page.get().equals(pageId)) {
            remember();
        }
        page.set(pageId);
    }

    /** One click may change the page, the selection and the view. All is one step until the executor runs its task. */
    public void endStepsWith(Executor executor) {
        afterGesture = executor;
    }

    /** The scope to mark on a chart, which follows a drag before the figures do. */
    public Scope marked() {
        return dragged.get().equals(TimeRange.ALWAYS)
                ? scope.get()
                : scope.get().with(dragged.get());
    }

    public void select(Scope chosen) {
        remember();
        focus.set(Focus.none());
        scope.set(chosen);
    }

    /** Changes the threads as part of the step before. */
    public void selectThreads(ThreadFilter threads) {
        scope.set(scope.get().with(threads));
    }

    public void clear() {
        select(Scope.of(recording()));
    }

    /** Shows as much of the range as was recorded. */
    public void show(TimeRange range) {
        TimeRange span = recording().extent();
        long length = Math.min(span.lengthNanos(), Math.max(NARROWEST_NANOS, range.lengthNanos()));
        long start = Math.clamp(range.startNanos(), span.startNanos(), span.endNanos() - length);
        view.set(new TimeRange(start, start + length));
    }

    public void showAll() {
        remember();
        view.set(recording().extent());
    }

    /** Shows the range with a margin, as a step that Back undoes. */
    public void reveal(TimeRange range) {
        remember();
        long margin = range.lengthNanos() > 0
                ? range.lengthNanos() / 6
                : Math.min(view.get().lengthNanos(), recording().extent().lengthNanos() / 20) / 2;
        show(new TimeRange(range.startNanos() - margin, range.endNanos() + margin));
    }

    /** Pans, if that is needed to see the range. */
    public void bringIntoView(TimeRange range) {
        TimeRange now = view.get();
        if (!now.touches(range)) {
            show(now.shifted(range.startNanos() - now.startNanos() - now.lengthNanos() / 3));
        }
    }

    public void fit() {
        reveal(focus.get().time().orElse(scope.get().recordedRange()));
    }

    public void zoom(double factor, long aroundNanos) {
        TimeRange now = view.get();
        double limited = Math.min(factor, Math.max(1, now.lengthNanos() / (double) NARROWEST_NANOS));
        show(new TimeRange(
                aroundNanos - Math.round((aroundNanos - now.startNanos()) / limited),
                aroundNanos + Math.round((now.endNanos() - aroundNanos) / limited)));
    }

    public void pan(double shareOfView) {
        show(view.get().shifted(Math.round(view.get().lengthNanos() * shareOfView)));
    }

    /** Where to zoom or mark when there is no pointer: at the focus if it is in view, else in the middle. */
    public long anchorNanos() {
        return focus.get()
                .time()
                .map(TimeRange::startNanos)
                .filter(view.get()::contains)
                .orElse(view.get().startNanos() + view.get().lengthNanos() / 2);
    }

    /** Removes the bookmarks that are drawn at about this time, or adds one if there are none. One with a note is offered for editing instead. */
    public void toggleBookmark(long nanos) {
        List<Bookmark> near = bookmarksNear(nanos);
        Optional<Bookmark> noted =
                near.stream().filter(mark -> !mark.note().isEmpty()).findFirst();
        if (noted.isPresent()) {
            askForNote(noted.get());
            return;
        }
        List<Bookmark> marks = new ArrayList<>(bookmarks.get());
        if (!marks.removeAll(near)) {
            marks.add(new Bookmark(recording().extent().clamp(nanos), ""));
        }
        setBookmarks(marks);
    }

    /** Holds a bookmark for the moment in which the user asks to write its note, and otherwise null. It may not be among the bookmarks yet. */
    public ReadOnlyObjectProperty<@Nullable Bookmark> annotating() {
        return annotating;
    }

    /** Asks for the note of the bookmark that is drawn at about this time, or else of a new one. */
    public void askForNote(long nanos) {
        askForNote(bookmarksNear(nanos).stream()
                .findFirst()
                .orElse(new Bookmark(recording().extent().clamp(nanos), "")));
    }

    public void askForNote(Bookmark mark) {
        annotating.set(mark);
        annotating.set(null);
    }

    /** Adds the new one also if the old one is not there. */
    public void replaceBookmark(Bookmark old, Bookmark next) {
        List<Bookmark> marks = new ArrayList<>(bookmarks.get());
        marks.remove(old);
        marks.add(next);
        setBookmarks(marks);
    }

    public void removeBookmark(Bookmark mark) {
        List<Bookmark> marks = new ArrayList<>(bookmarks.get());
        if (marks.remove(mark)) {
            deleted.push(mark);
        }
        setBookmarks(marks);
    }

    /** Brings back the bookmark that was deleted last, if any. */
    public void restoreBookmark() {
        if (!deleted.isEmpty()) {
            setBookmarks(Stream.concat(bookmarks.get().stream(), Stream.of(deleted.pop()))
                    .toList());
        }
    }

    /** Puts the bookmark in the middle of the view, as a step that Back undoes. */
    public void goTo(Bookmark mark) {
        TimeRange now = view.get();
        remember();
        show(now.shifted(mark.nanos() - now.startNanos() - now.lengthNanos() / 2));
    }

    private List<Bookmark> bookmarksNear(long nanos) {
        long tolerance = view.get().lengthNanos() / 200;
        return bookmarks.get().stream()
                .filter(mark -> Math.abs(mark.nanos() - nanos) <= tolerance)
                .toList();
    }

    public void setBookmarks(List<Bookmark> marks) {
        bookmarks.set(
                marks.stream().sorted(Comparator.comparingLong(Bookmark::nanos)).toList());
    }

    public void nextBookmark() {
        TimeRange now = view.get();
        long middle = now.startNanos() + now.lengthNanos() / 2;
        Stream.concat(bookmarks.get().stream().filter(mark -> mark.nanos() > middle), bookmarks.get().stream())
                .filter(mark -> recording().extent().contains(mark.nanos()))
                .findFirst()
                .ifPresent(this::goTo);
    }

    public void back() {
        travel(back, forward);
    }

    public void forward() {
        travel(forward, back);
    }

    /** Moves everything to a new snapshot. No observer sees the old focus together with the new scope. */
    void carryOver(Carryover carryover, Focus newFocus) {
        carryOver(carryover, back);
        carryOver(carryover, forward);
        focus.set(Focus.none());
        scope.set(carryover.scope(scope.get()));
        show(carryover.view(view.get()));
        // A note is the user's work, so it outlives its time.
        bookmarks.set(bookmarks.get().stream()
                .filter(mark ->
                        !mark.note().isEmpty() || carryover.to().extent().contains(mark.nanos()))
                .toList());
        focus.set(newFocus);
    }

    private static void carryOver(Carryover carryover, Deque<Place> history) {
        List<Place> left = history.stream()
                .filter(place -> carryover.survives(place.scope))
                .map(place -> new Place(carryover.scope(place.scope), carryover.view(place.view), place.page))
                .toList();
        history.clear();
        history.addAll(left);
    }

    private void remember() {
        if (!inGesture) {
            inGesture = true;
            back.push(here());
            forward.clear();
            afterGesture.execute(() -> inGesture = false);
        }
    }

    private Place here() {
        return new Place(scope.get(), view.get(), page.get());
    }

    private void travel(Deque<Place> from, Deque<Place> to) {
        if (!from.isEmpty()) {
            to.push(here());
            Place place = from.pop();
            scope.set(place.scope);
            view.set(place.view);
            if (!place.page.isEmpty()) {
                page.set(place.page);
            }
        }
    }
}
