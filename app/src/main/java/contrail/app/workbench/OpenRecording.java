package contrail.app.workbench;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.SourceLines;
import contrail.importers.files.Failures;
import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.Workspace;
import contrail.model.facts.Facts;
import contrail.model.table.EventRef;
import contrail.model.table.Field;
import contrail.views.Selection;
import contrail.views.View;
import contrail.views.ViewContext;
import contrail.views.ViewKind;
import contrail.views.blocking.BlockingView;
import contrail.views.calls.CallsView;
import contrail.views.cpu.CpuView;
import contrail.views.details.DetailsView;
import contrail.views.events.EventsView;
import contrail.views.flame.FlameView;
import contrail.views.io.IoView;
import contrail.views.modules.ModulesView;
import contrail.views.overview.FindingsView;
import contrail.views.overview.OverviewView;
import contrail.views.timeline.TimelineView;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A workspace in the window: its selection, and the views that have been made of it. */
public final class OpenRecording implements ViewContext.Host {
    private final Workbench workbench;
    private final Workspace workspace;
    private final ViewContext context;
    private final Map<Object, View> views = new HashMap<>();

    OpenRecording(Workbench workbench, Workspace workspace) {
        this.workbench = workbench;
        this.workspace = workspace;
        context = new ViewContext(
                new Selection(workspace.combined()), workbench.appearance().look(), workbench.background(), this);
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

    public View view(ViewKind kind) {
        return views.computeIfAbsent(kind, _ -> switch (kind) {
            case OVERVIEW -> new OverviewView(context);
            case TIMELINE -> new TimelineView(context);
            case CPU -> new CpuView(context);
            case BLOCKING -> new BlockingView(context);
            case MODULES -> new ModulesView(context);
            case FLAME -> new FlameView(context);
            case CALLS -> new CallsView(context);
            case IO -> new IoView(context);
        });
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

    /** The views that get a tab at first. The others would be empty, and stay in the tree. */
    List<ViewKind> usefulViews() {
        Facts facts = recording().facts();
        boolean flight = recording().origin().kind() == Origin.Kind.FLIGHT_RECORDING;
        return Arrays.stream(ViewKind.values())
                .filter(kind -> switch (kind) {
                    case OVERVIEW, TIMELINE, BLOCKING -> true;
                    case CPU -> flight;
                    case MODULES -> flight || !facts.modules().modules().isEmpty();
                    case FLAME -> !facts.samples().isEmpty() || !facts.calls().isEmpty();
                    case CALLS ->
                        !facts.calls().isEmpty() || !facts.agentCalls().isEmpty();
                    case IO ->
                        !facts.handles().isEmpty()
                                || facts.waits().stream()
                                        .anyMatch(waits -> waits.kind().state() == ThreadState.IO);
                })
                .toList();
    }

    void close() {
        views.values().forEach(View::close);
        views.clear();
    }

    @Override
    public void show(ViewKind kind) {
        workbench.editors().show(this, kind);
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
