package contrail.app.workbench;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.SourceLines;
import contrail.importers.files.Failures;
import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.facts.Topic;
import contrail.model.table.EventRef;
import contrail.model.table.Field;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.pages.Pages;
import contrail.views.selection.Selection;
import contrail.views.selection.Session;
import contrail.views.tools.details.DetailsView;
import contrail.views.tools.events.EventsView;
import contrail.views.tools.findings.FindingsView;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A workspace in the window: its selection, and the views that have been made of it. */
public final class OpenRecording implements ViewContext.Host {
    private final Workbench workbench;
    private final Workspace workspace;
    private final ViewContext context;
    private final Map<Object, View> views = new HashMap<>();

    OpenRecording(Workbench workbench, Workspace workspace) {
        this.workbench = workbench;
        this.workspace = workspace;
        context =
                new ViewContext(new Session(workspace), workbench.appearance().display(), workbench.background(), this);
    }

    public Workspace workspace() {
        return workspace;
    }

    public Recording recording() {
        return workspace.combined();
    }

    public Selection selection() {
        return context.selection();
    }

    public View view(Page page) {
        return views.computeIfAbsent(page, _ -> page.view(context));
    }

    /** For the tool windows that follow the active recording. */
    public View view(Tool tool) {
        return views.computeIfAbsent(tool, _ -> switch (tool) {
            case DETAILS -> new DetailsView(context);
            case FINDINGS -> new FindingsView(context, true);
            case EVENTS -> new EventsView(context);
            case RECORDINGS, PROBLEMS -> throw new IllegalArgumentException(tool + " belongs to no one recording");
        });
    }

    /** The pages that get a tab at first. */
    List<Page> usefulViews() {
        return Pages.ALL.stream().filter(page -> page.isUseful(recording())).toList();
    }

    void close() {
        views.values().forEach(View::close);
        views.clear();
    }

    public void show(Page page) {
        workbench.editors().show(this, page);
    }

    @Override
    public void show(String pageId) {
        show(Pages.withId(pageId));
    }

    @Override
    public void showTopic(@Nullable Topic topic) {
        show(Pages.showing(topic));
    }

    @Override
    public List<Recording> others() {
        return workbench.recordings().all().stream()
                .filter(other -> !other.equals(this))
                .map(OpenRecording::recording)
                .toList();
    }

    @Override
    public String source(EventRef event) {
        int line = requireNonNullElse(event.number(Field.LINE), 0L).intValue();
        try {
            SourceLines source =
                    SourceLines.around(recording(), requireNonNullElse(event.text(Field.FILE), ""), line, 3);
            return IntStream.range(0, source.lines().size())
                    .mapToObj(i -> (source.firstLine() + i == line ? "> " : "  ") + (source.firstLine() + i) + "  "
                            + source.lines().get(i))
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            return "The file cannot be read again: " + Failures.describe(e) + ".";
        }
    }

    @Override
    public void save(String suggestedName, ViewContext.Content content) {
        workbench.files().askAndSave(suggestedName, content);
    }

    @Override
    public String toString() {
        return recording().name();
    }
}
