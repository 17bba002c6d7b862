package contrail.views.kit;

import contrail.model.Scope;
import contrail.model.rules.Finding;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.selection.Carryover;
import contrail.views.selection.Selection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.util.Subscription;

/**
 * A pane that follows the selection. While hidden it does no work, and it catches up when shown.
 *
 * <p>The snapshot can be swapped under a view. So a view reads the recording only in the updates that it {@link
 * #follow}s, and drops what it has derived from it in {@link #forget}.
 */
public abstract class View {
    private final ViewContext context;
    private final BorderPane root = new BorderPane();
    private final Set<Runnable> updates = new LinkedHashSet<>();
    private final Set<Runnable> due = new LinkedHashSet<>();

    /** The updates that are due for another reason than a swap. */
    private final Set<Runnable> asked = new HashSet<>();

    private final List<Background.Latest> jobs = new ArrayList<>();
    private final List<ChartPane> chartPanes = new ArrayList<>();
    private final List<ListingTable<?>> tables = new ArrayList<>();
    private final List<Freshness> parts = new ArrayList<>();
    private final List<View> embedded = new ArrayList<>();
    private final List<Subscription> subscriptions = new ArrayList<>();
    private final StoppedWork stoppedWork = new StoppedWork(root);
    private boolean showing;
    private boolean repeating;

    @SuppressWarnings("this-escape") // A swap runs on the FX thread too, so it cannot come before the view is made.
    protected View(ViewContext context) {
        this.context = context;
        root.setMinSize(0, 0);
        subscriptions.add(context.session().onSwap(this::swap));
        subscriptions.add(context.session().swapping().subscribe((_, _) -> catchUp()));
    }

    public final BorderPane root() {
        return root;
    }

    /** What an export of this view shows, if it has a chart. By default that is the chart in its first pane. */
    public Optional<Chart> chart() {
        return chartPanes.stream().findFirst().flatMap(ChartPane::chart);
    }

    /** Called when the user has asked for the view. The keyboard goes to its first chart. */
    public void takeKeyboard() {
        Optional.ofNullable(root.lookup(".chart-pane")).ifPresent(Node::requestFocus);
    }

    public final void setShowing(boolean isShowing) {
        showing = isShowing;
        if (isShowing) {
            cameIntoView();
        }
        catchUp();
        embedded.forEach(view -> view.setShowing(isShowing));
    }

    public final void close() {
        showing = false;
        subscriptions.forEach(Subscription::unsubscribe);
        stopWork();
        parts.forEach(Freshness::drop);
        embedded.forEach(View::close);
        closed();
    }

    /** Called last when the view is closed, for what the toolkit would hold on to. */
    protected void closed() {}

    /**
     * Drops what the view has derived from the old snapshot. It is called in every swap, also on a hidden view, when
     * the context is already about the new snapshot. Jobs have been cancelled, and every followed
     * update runs again when the view shows.
     */
    protected void forget() {}

    /** Called whenever the window puts the view in front, for what no value tells it about. */
    protected void cameIntoView() {}

    /** Called just before {@link #forget}, for a view that keeps thread ids of its own. */
    protected void carryOver(Carryover carryover) {}

    protected final ViewContext context() {
        return context;
    }

    protected final Selection selection() {
        return context.selection();
    }

    /**
     * A place for background work, which is cancelled when the view is closed or the snapshot swapped. If the user cancels
     * it, the view says so in place of its content.
     */
    protected final Background.Latest job(String label) {
        Background.Latest job = sideJob(label);
        stoppedWork.watch(job);
        return job;
    }

    /** Like {@link #job}, for work that the view's content can do without. */
    protected final Background.Latest sideJob(String label) {
        Background.Latest job = context.background().latest(label);
        jobs.add(job);
        return job;
    }

    /** Runs the update when the view is first shown, after any of the values changes, and after a swap. */
    protected final void follow(Runnable update, ObservableValue<?>... values) {
        updates.add(update);
        due.add(update);
        asked.add(update);
        for (ObservableValue<?> value : values) {
            subscriptions.add(value.subscribe((_, _) -> {
                due.add(update);
                if (!context.session().swapping().get()) {
                    asked.add(update);
                }
                catchUp();
            }));
        }
    }

    /** Runs the analysis in the background whenever the selection changes, and shows its result. */
    protected final <T> void followScope(String label, Function<Scope, T> analysis, Consumer<T> show) {
        Background.Latest job = job(label);
        follow(
                () -> {
                    Scope scope = context.scope();
                    job.start(() -> analysis.apply(scope), show);
                },
                selection().scope());
    }

    /**
     * For a view that shows the baseline. When that or its unit changes, the view starts afresh as it does in a swap. So
     * even a hidden view lets go of a baseline whose recording is closed.
     */
    public final void followBaseline() {
        subscriptions.add(context.session().baseline().subscribe((_, _) -> startAfresh()));
        subscriptions.add(context.session().per().subscribe((_, _) -> startAfresh()));
    }

    /** A pane for a chart of this view, redrawn when the look changes. A click on something focuses it. */
    protected final ChartPane chartPane(String name) {
        ChartPane pane = new ChartPane(name, context.display(), context.background());
        chartPanes.add(pane);
        parts.add(pane.freshness());
        follow(pane::redraw, context.display());
        pane.onClick((subject, _) -> {
            if (subject instanceof Focus focus) {
                context.focus(focus);
            }
        });
        return pane;
    }

    /** A pane for a chart whose x is time, on which the user zooms, pans and selects. */
    protected final ChartPane timePane(String name) {
        ChartPane pane = chartPane(name);
        TimeGestures.install(pane, selection(), (_, _) -> {});
        return pane;
    }

    protected final <T> ListingTable<T> table(String name) {
        ListingTable<T> table = new ListingTable<>(name, context, job(""), job("Comparing"));
        tables.add(table);
        parts.add(table.freshness());
        follow(table::refresh, context.display());
        return table;
    }

    /** For content that is neither a chart nor a table. The action takes it off the screen, if nothing new has replaced it after a swap. */
    protected final Freshness freshness(Runnable clear) {
        Freshness part = new Freshness(clear);
        parts.add(part);
        return part;
    }

    /** True in an update that runs only because of a swap. It must not scroll, zoom or change tabs as a new choice would. */
    protected final boolean isRepeat() {
        return repeating;
    }

    /** Makes another view a part of this one: it is shown, hidden, swapped and closed with it. */
    protected final <V extends View> V embed(V view) {
        embedded.add(view);
        view.setShowing(showing);
        return view;
    }

    private void swap(Carryover carryover) {
        outdate();
        carryOver(carryover);
        forget();
        due.clear();
        due.addAll(updates);
    }

    private void startAfresh() {
        outdate();
        forget();
        due.addAll(updates);
        catchUp();
    }

    /** A view in sight keeps its content until the new content is ready. A hidden one lets go at once. */
    private void outdate() {
        stopWork();
        if (showing) {
            parts.forEach(Freshness::outdate);
            context.background().whenCalm(this::dropOutdated);
        } else {
            parts.forEach(Freshness::drop);
        }
    }

    private void dropOutdated() {
        parts.stream().filter(Freshness::isOutdated).forEach(Freshness::drop);
    }

    private void stopWork() {
        jobs.forEach(Background.Latest::cancel);
        chartPanes.forEach(ChartPane::stopWork);
        tables.forEach(ListingTable::stopWork);
    }

    private void catchUp() {
        while (showing && !due.isEmpty() && !context.session().swapping().get()) {
            Runnable update = due.iterator().next();
            due.remove(update);
            boolean outer = repeating;
            repeating = !asked.remove(update);
            update.run();
            repeating = outer;
        }
    }

    /** Brings forward the part of the view that bears a finding out, if there is one. */
    public void turnTo(Finding finding) {}
}
