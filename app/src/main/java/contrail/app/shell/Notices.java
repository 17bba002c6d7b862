package contrail.app.shell;

import contrail.app.log.ErrorLog;
import contrail.icons.Icon;
import contrail.importers.files.Failures;
import contrail.importers.files.HeapAdvice;
import contrail.views.kit.Controls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.controlsfx.control.NotificationPane;
import org.controlsfx.control.action.Action;

/**
 * A bar at the bottom of the views that shows the latest notice. Information goes after a few seconds. Warnings stay until
 * they are dismissed or what they are about has gone, and one that was covered by a later notice comes back.
 */
public final class Notices {
    private static final int MOST_KEPT = 10;
    private static final Duration READING_TIME = Duration.seconds(4);

    private final NotificationPane pane;
    private final BorderPane aboveWarnings;
    private final ErrorLog log;
    private final ObservableList<Notice> notices = FXCollections.observableArrayList();
    private final DoubleProperty barHeight = new SimpleDoubleProperty();

    public Notices(Node content, ErrorLog log) {
        this.log = log;
        aboveWarnings = new BorderPane(content);
        aboveWarnings.setMinSize(0, 0);
        pane = Controls.styled(new NotificationPane(aboveWarnings), "notices");
        pane.setMinSize(0, 0);
        pane.setShowFromTop(false);
        pane.setFocusTraversable(false);
        // The pane's own button cannot be reached by keyboard, so each notice gets a link instead.
        pane.setCloseButtonVisible(false);
        pane.skinProperty().subscribe((_, _) -> Platform.runLater(this::start));
        notices.subscribe(this::makeRoom);
        barHeight.subscribe(_ -> makeRoom());
    }

    /** The content, with the bar over it. */
    public Node root() {
        return pane;
    }

    public static Action link(String text, Runnable action) {
        return new Action(text, _ -> action.run());
    }

    public Notice inform(String title, String message) {
        Notice notice = new Notice(Icon.INFO, title, message, List.of());
        add(notice);
        PauseTransition wait = new PauseTransition(READING_TIME);
        wait.setOnFinished(_ -> dismiss(notice));
        wait.play();
        return notice;
    }

    public Notice warn(String title, String message, Action... links) {
        Notice notice = new Notice(Icon.WARNING, title, message, List.of(links));
        add(notice);
        return notice;
    }

    /** Returns false if it had gone already. */
    public boolean dismiss(Notice notice) {
        return dismissIf(notice::equals);
    }

    public boolean dismissIf(Predicate<Notice> isOver) {
        boolean changed = notices.removeIf(isOver);
        if (changed) {
            showLatest();
        }
        return changed;
    }

    /** Logs a failure that nothing handled, and tells the user. For any thread. */
    public void unexpected(Throwable failure) {
        if (HeapAdvice.isShortage(failure)) {
            Platform.runLater(this::heapIsFull);
            return;
        }
        String details = ErrorLog.entry("Unexpected error", failure);
        String what = failure.toString().lines().findFirst().orElse("");
        String message = what + ". " + writeToLog(details);
        Platform.runLater(() -> add(new Notice(
                Icon.CRITICAL,
                "Unexpected error",
                message,
                List.of(link("Copy details", () -> Controls.copy(details))))));
    }

    public void heapIsFull() {
        warn("Out of memory", "Work was stopped, as it needs " + HeapAdvice.shortage(0) + ", or close a recording.");
    }

    /** Returns a sentence that says where the details went. */
    private String writeToLog(String details) {
        try {
            log.append(details);
            return "It is logged in " + log.file() + ".";
        } catch (IOException e) {
            return "It could not be logged: " + Failures.describe(e) + ".";
        }
    }

    private void start() {
        pane.lookup(".notification-bar").layoutBoundsProperty().subscribe(bounds -> barHeight.set(bounds.getHeight()));
        showLatest();
    }

    /** Information lies over the content for its few seconds. A warning stays, so the content gives way to it. */
    private void makeRoom() {
        boolean warns = notices.stream().anyMatch(Notice::staysUntilDismissed);
        aboveWarnings.setPadding(new Insets(0, 0, warns ? barHeight.get() : 0, 0));
    }

    private void add(Notice notice) {
        notices.removeIf(earlier -> !earlier.staysUntilDismissed() || earlier.saysTheSame(notice));
        notices.add(notice);
        if (notices.size() > MOST_KEPT) {
            notices.removeFirst();
        }
        showLatest();
    }

    private void showLatest() {
        // A pane that is shown before it has a skin stays invisible.
        if (pane.getSkin() == null) {
            return;
        }
        if (notices.isEmpty()) {
            pane.getActions().clear();
            pane.hide();
            return;
        }
        Notice notice = notices.getLast();
        int covered = notices.size() - 1;
        List<Action> links = new ArrayList<>(notice.links());
        links.add(link(covered == 0 ? "Dismiss" : "Dismiss (" + covered + " more)", () -> dismiss(notice)));
        pane.setGraphic(
                Controls.styled(new HBox(notice.icon().node(), Controls.label(notice.title(), "notice-title")), "row"));
        pane.textProperty().bind(notice.message());
        pane.getActions().setAll(links);
        pane.show();
    }
}
