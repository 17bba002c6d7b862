package contrail.views.kit;

import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.selection.Selection;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.BorderPane;
import javafx.util.Subscription;

/** A pane that follows the selection. While hidden it does no work, and it catches up when shown. */
public abstract class View {
    private final ViewContext context;
    private final BorderPane root = new BorderPane();
    private final Set<Runnable> due = new LinkedHashSet<>();
    private final List<Background.Latest> jobs = new ArrayList<>();
    private Subscription subscriptions = Subscription.EMPTY;
    private boolean showing;

    protected View(ViewContext context) {
        this.context = context;
        root.setMinSize(0, 0);
    }

    public final BorderPane root() {
        return root;
    }

    /** What an export of this view shows, if it has a chart. */
    public Optional<Chart> chart() {
        return Optional.empty();
    }

    public final void setShowing(boolean isShowing) {
        showing = isShowing;
        catchUp();
    }

    public final void close() {
        showing = false;
        subscriptions.unsubscribe();
        jobs.forEach(Background.Latest::cancel);
    }

    protected final ViewContext context() {
        return context;
    }

    protected final Selection selection() {
        return context.selection();
    }

    protected final Background.Latest job(String label) {
        jobs.add(context.background().latest(label));
        return jobs.getLast();
    }

    /** Runs the update when the view is first shown, and after any of the values changes. */
    protected final void follow(Runnable update, ObservableValue<?>... values) {
        due.add(update);
        for (ObservableValue<?> value : values) {
            subscriptions = subscriptions.and(value.subscribe((_, _) -> {
                due.add(update);
                catchUp();
            }));
        }
    }

    /** A pane for a chart of this view, redrawn when the look changes. A click on something focuses it. */
    protected final ChartPane chartPane(String name) {
        ChartPane pane = new ChartPane(name, context.display(), context.background());
        follow(pane::redraw, context.display());
        pane.onClick((subject, _) -> {
            if (subject instanceof Focus focus) {
                context.focus(focus);
            }
        });
        return pane;
    }

    protected final <T> ListingTable<T> table(String name) {
        ListingTable<T> table = new ListingTable<>(name, context, job(""));
        follow(table::refresh, context.display());
        return table;
    }

    private void catchUp() {
        while (showing && !due.isEmpty()) {
            Runnable update = due.iterator().next();
            due.remove(update);
            update.run();
        }
    }
}
