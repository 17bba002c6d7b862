package contrail.views.selection;

import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.data.Notes;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Per;
import contrail.views.focus.Focus;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * One workspace as the user works with it: the current snapshot, what is selected in it, and an optional baseline. A
 * new snapshot replaces the old one in two steps, {@link #prepare} and {@link #apply}. All but {@code prepare} is for
 * the FX thread.
 */
public final class Session {
    /** A snapshot that is ready to be applied. It holds the old snapshot too, so it should not be kept. */
    public record Swap(Workspace next, Carryover carryover, Focus oldFocus, Focus newFocus) {}

    /** What {@link #prepare} needs of the selection, whose properties no other thread may read. */
    private record Chosen(Scope scope, Focus focus) {}

    private final ObjectProperty<Workspace> workspace;
    private final ObjectProperty<@Nullable Scope> baseline = new SimpleObjectProperty<>();
    private final ObjectProperty<@Nullable MyCode> myCode = new SimpleObjectProperty<>();
    private final ObjectProperty<Per> per = new SimpleObjectProperty<>(Per.SECOND);
    private final ObjectProperty<@Nullable Frame> source = new SimpleObjectProperty<>();
    private final StringProperty conclusion = new SimpleStringProperty("");
    private final ObjectProperty<Notes> savedNotes = new SimpleObjectProperty<>(Notes.NONE);
    private final BooleanBinding hasUnsavedNotes;
    private final BooleanProperty swapping = new SimpleBooleanProperty();
    private final List<Consumer<Carryover>> swapListeners = new CopyOnWriteArrayList<>();
    private final Selection selection;
    private volatile Chosen chosen;
    private volatile MyCode chosenCode = MyCode.NONE;
    private volatile ZoneId localZone = ZoneOffset.UTC;

    public Session(Workspace first) {
        workspace = new SimpleObjectProperty<>(first);
        selection = new Selection(first.combined());
        myCode.subscribe((_, code) -> chosenCode = Objects.requireNonNullElse(code, MyCode.NONE));
        hasUnsavedNotes = Bindings.createBooleanBinding(
                () -> !notes().written().equals(savedNotes.get().written()),
                conclusion,
                selection.bookmarks(),
                savedNotes);
        chosen = new Chosen(selection.scope().get(), selection.focus().get());
        selection.scope().subscribe((_, scope) -> chosen = new Chosen(scope, chosen.focus));
        selection.focus().subscribe((_, focus) -> chosen = new Chosen(chosen.scope, focus));
    }

    /** The current snapshot. When it changes, the selection is already about the new one. */
    public ReadOnlyObjectProperty<Workspace> workspace() {
        return workspace;
    }

    /** What the snapshot is compared with: another recording, a part of this one, or null. */
    public ObjectProperty<@Nullable Scope> baseline() {
        return baseline;
    }

    /** The packages that the user has called their own; null while the guess stands. */
    public ObjectProperty<@Nullable MyCode> myCode() {
        return myCode;
    }

    /** Times without a zone in later snapshots are read in this one. */
    public void readLocalTimesIn(ZoneId zone) {
        localZone = zone;
    }

    /** The unit of compared figures. */
    public ObjectProperty<Per> per() {
        return per;
    }

    /** The selection with its baseline, or null while there is none. */
    public @Nullable ComparedScopes compared() {
        Scope chosenBaseline = baseline.get();
        return chosenBaseline == null
                ? null
                : new ComparedScopes(chosenBaseline, selection.scope().get(), per.get());
    }

    /** The frame whose source the user last asked to see; null once it is shown. */
    public ObjectProperty<@Nullable Frame> source() {
        return source;
    }

    /** What the user concludes, for the ticket. */
    public StringProperty conclusion() {
        return conclusion;
    }

    /** The conclusion and the bookmarks as they are now. */
    public Notes notes() {
        return new Notes(conclusion.get(), selection.bookmarks().get());
    }

    /** The notes as they were last saved or opened. */
    public ObjectProperty<Notes> savedNotes() {
        return savedNotes;
    }

    /** A bookmark without a note does not count. */
    public BooleanBinding hasUnsavedNotes() {
        return hasUnsavedNotes;
    }

    public Selection selection() {
        return selection;
    }

    /** True during {@link #apply}, when some values are about the old snapshot and some about the new. */
    public ReadOnlyBooleanProperty swapping() {
        return swapping;
    }

    /** The listener is called in every swap, once the workspace and the selection are about the new snapshot. */
    public Subscription onSwap(Consumer<Carryover> listener) {
        swapListeners.add(listener);
        return () -> swapListeners.remove(listener);
    }

    /** Does the slow part of a swap, and changes nothing. Not for the FX thread. */
    public Swap prepare(Workspace read) {
        Workspace next = read.inZone(localZone).with(chosenCode);
        Chosen now = chosen;
        Carryover carryover = new Carryover(now.scope.recording(), next.combined());
        return new Swap(next, carryover, now.focus, carryover.searchFocus(now.focus, now.scope));
    }

    /** Makes the prepared snapshot the current one. What the user chose since it was prepared is carried over too. */
    public void apply(Swap swap) {
        Carryover carryover = swap.carryover;
        Focus focus = swap.newFocus;
        boolean overtaken = !carryover.from().equals(selection.recording());
        if (overtaken) {
            carryover = new Carryover(selection.recording(), swap.next.combined());
        }
        if (overtaken || !swap.oldFocus.equals(selection.focus().get())) {
            focus = carryover.focus(selection.focus().get());
        }
        swapping.set(true);
        try {
            replace(swap.next, carryover, focus);
        } finally {
            swapping.set(false);
        }
    }

    /** A baseline follows its recording to the next snapshot, so that the old one can be freed. */
    public void carryBaseline(Carryover carryover) {
        Scope compared = baseline.get();
        if (compared != null && compared.recording().equals(carryover.from())) {
            baseline.set(carryover.survives(compared) ? carryover.scope(compared) : null);
        }
    }

    private void replace(Workspace next, Carryover carryover, Focus focus) {
        selection.carryOver(carryover, focus);
        carryBaseline(carryover);
        workspace.set(next);
        swapListeners.forEach(listener -> listener.accept(carryover));
    }

    /** Sets the baseline that the user has chosen. Two whole runs are then compared by their totals. */
    public void compareWith(Scope chosenBaseline) {
        if (per.get().isSecond() || per.get().isRun()) {
            per.set(Per.usual(chosenBaseline, selection.scope().get()));
        }
        baseline.set(chosenBaseline);
    }
}
