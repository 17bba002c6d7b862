package contrail.app.tools;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.views.kit.Background;
import contrail.views.kit.Page;
import contrail.views.kit.ViewContext;
import contrail.views.pages.Pages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * What the tree says about the pages of one recording: which have no data, and which have findings. It is worked out in
 * the background, from the same cached findings that the Overview lists.
 */
final class PageMarks {
    /**
     * It holds only words, so that a cell which keeps it does not keep the recording.
     *
     * @param severity of the page's worst finding; null if it has none
     * @param explanation for the tooltip; may be empty
     */
    record Mark(boolean hasData, Finding.@Nullable Severity severity, String explanation) {
        static final Mark PLAIN = new Mark(true, null, "");
    }

    /** The Overview's name for the same work, so that the status line shows and cancels the two as one. */
    private static final String LABEL = "Checking rules";

    private static final int MOST_TITLES = 3;

    private final ViewContext context;
    private final Background.Latest job;
    private final ObservableValue<Boolean> inSight;
    private final Runnable onChange;
    private final Subscription subscriptions;
    private Set<Page> withoutData = Set.of();
    private Map<Page, Mark> found = Map.of();

    /** No work is done until the pages are in sight. */
    PageMarks(ViewContext context, ObservableValue<Boolean> inSight, Runnable onChange) {
        this.context = context;
        this.inSight = inSight;
        this.onChange = onChange;
        job = context.background().latest(LABEL);
        subscriptions = Subscription.combine(
                context.session().workspace().subscribe((_, _) -> update()),
                context.display().subscribe((_, _) -> update()),
                inSight.subscribe((_, _) -> update()),
                context.background().running().subscribe(this::resumeWithOthers));
    }

    Mark of(Page page) {
        Mark quiet =
                withoutData.contains(page) ? new Mark(false, null, page.need().otherwise()) : Mark.PLAIN;
        return found.getOrDefault(page, quiet);
    }

    void close() {
        subscriptions.unsubscribe();
        job.cancel();
    }

    private void update() {
        job.cancel();
        if (!inSight.getValue()) {
            return;
        }
        Recording recording = context.recording();
        TextOptions options = context.display().getValue().text();
        job.start(() -> pagesWithoutData(recording), pages -> {
            withoutData = pages;
            onChange.run();
            job.start(() -> marks(Findings.of(Scope.of(recording), options)), this::showFindings);
        });
    }

    private void showFindings(Map<Page, Mark> marks) {
        found = marks;
        onChange.run();
    }

    /** After the user has cancelled the check, the marks come when a view is asked to check again. */
    private void resumeWithOthers() {
        boolean othersCheck = context.background().running().stream()
                .anyMatch(work -> work.label().equals(LABEL));
        if (othersCheck && job.stopped().get()) {
            Platform.runLater(job::resume);
        }
    }

    private static Set<Page> pagesWithoutData(Recording recording) {
        return Pages.ALL.stream().filter(page -> !page.isUseful(recording)).collect(Collectors.toSet());
    }

    private static Map<Page, Mark> marks(List<Finding> ranked) {
        return ranked.stream()
                .filter(Finding::recorded)
                .collect(Collectors.groupingBy(
                        Pages::explaining, Collectors.collectingAndThen(Collectors.toList(), PageMarks::mark)));
    }

    private static Mark mark(List<Finding> ranked) {
        List<String> lines = new ArrayList<>();
        ranked.stream().limit(MOST_TITLES).forEach(finding -> lines.add(finding.title()));
        if (ranked.size() > MOST_TITLES) {
            lines.add("The Overview lists " + (ranked.size() - MOST_TITLES) + " more.");
        }
        return new Mark(true, ranked.getFirst().severity(), String.join("\n\n", lines));
    }
}
