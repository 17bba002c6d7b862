package contrail.app.search;

import contrail.app.editors.Editors;
import contrail.app.recordings.OpenRecording;
import contrail.app.recordings.Recordings;
import contrail.app.tools.Tool;
import contrail.app.tools.ToolWindows;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.text.Secrets;
import contrail.model.threads.stalls.Ownership;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.requests.Requests;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import contrail.views.focus.Focus;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Search Everywhere: the actions, what the active recording holds, and the requests and texts of the others. */
public record Search(Picker picker, Editors editors, ToolWindows tools, Recordings recordings) {
    private static final int MOST_PER_GROUP = 12;

    public void show(List<Choice> actions) {
        Optional<Recording> recording = editors.current().map(OpenRecording::recording);
        List<Recording> others = recordings.all().stream()
                .map(OpenRecording::recording)
                .filter(other -> !recording.equals(Optional.of(other)))
                .toList();
        picker.show(
                "Actions, threads, methods, peers, messages, trace ids, monitors, modules and event types",
                query -> matches(query, actions, recording, others));
    }

    private List<Choice> matches(
            String query, List<Choice> actions, Optional<Recording> searched, List<Recording> others) {
        if (query.isEmpty()) {
            return actions;
        }
        List<Choice> found = new ArrayList<>(Choice.best(actions.stream(), query, MOST_PER_GROUP));
        searched.ifPresent(recording -> {
            for (Stream<Choice> group : List.of(
                    threads(recording),
                    monitors(recording),
                    modules(recording),
                    eventTypes(recording),
                    texts(recording),
                    methods(recording))) {
                found.addAll(Choice.best(group, query, MOST_PER_GROUP));
            }
        });
        searched.ifPresent(recording -> found.addAll(requests(recording, query)));
        for (Recording other : others) {
            Stream.concat(requests(other, query).stream(), Choice.best(texts(other), query, MOST_PER_GROUP).stream())
                    .forEach(choice -> found.add(
                            new Choice(choice.name(), choice.note() + " in " + other.name(), choice.action())));
        }
        found.sort(Choice.closestFirst(query));
        return found;
    }

    private Stream<Choice> threads(Recording recording) {
        return Scope.of(recording)
                .threadIds()
                .mapToObj(thread -> new Choice(
                        recording.maskedThreadName(thread),
                        "Thread",
                        focusOn(recording, Page.TIMELINE, new Focus.OneThread(thread))));
    }

    /** There may be millions, so only those whose id holds the text become choices. */
    private List<Choice> requests(Recording recording, String query) {
        Requests all = Requests.of(recording);
        return all.stream()
                .filter(request -> !all.areInferred() && request.id().contains(query.strip()))
                .limit(MOST_PER_GROUP)
                .map(request -> new Choice(
                        Secrets.mask(request.id() + " " + request.endpoint()),
                        "Request",
                        focusOn(recording, Page.REQUESTS, new Focus.Event(request.event()))))
                .toList();
    }

    private Stream<Choice> monitors(Recording recording) {
        return Ownership.of(recording).monitors().stream()
                .map(monitor -> new Choice(
                        monitor.label(), "Monitor", focusOn(recording, "blocking", new Focus.Lock(monitor))));
    }

    private Stream<Choice> modules(Recording recording) {
        return ModuleGraph.of(recording).recorded().modules().stream()
                .map(module -> new Choice(
                        module.name(), "Module", focusOn(recording, "modules", new Focus.Module(module.name()))));
    }

    private Stream<Choice> eventTypes(Recording recording) {
        return recording.tables().stream()
                .map(table -> new Choice(table.type().name(), "Event type", whileOpen(recording, open -> {
                    tools.show(Tool.EVENTS);
                    editors.views(open).events().choose(table);
                })));
    }

    private Stream<Choice> texts(Recording recording) {
        return SearchedTexts.of(recording).stream()
                .map(text -> new Choice(
                        text.text(),
                        text.kind(),
                        whileOpen(
                                recording, open -> editors.views(open).context().showInTimeline(text.longest()))));
    }

    private Stream<Choice> methods(Recording recording) {
        return recording.index(Methods.class, Methods::of).measures().entrySet().stream()
                .map(method -> new Choice(
                        method.getKey(),
                        "Method",
                        whileOpen(
                                recording,
                                open -> editors.views(open)
                                        .context()
                                        .host()
                                        .showMethod(method.getKey(), method.getValue()))));
    }

    private Runnable focusOn(Recording recording, String pageId, Focus focus) {
        return whileOpen(recording, open -> {
            editors.show(open, Pages.withId(pageId));
            open.selection().focus().set(focus);
        });
    }

    /** A match points into one snapshot, so it does nothing once that has been reloaded or closed. */
    private Runnable whileOpen(Recording recording, Consumer<OpenRecording> action) {
        return () -> recordings.all().stream()
                .filter(open -> open.recording().equals(recording))
                .findFirst()
                .ifPresent(action);
    }

    /** Each method, with the flame graph of which it has the largest share. */
    private record Methods(Map<String, Measure> measures) {
        static Methods of(Recording recording) {
            Map<String, Measure> measures = new LinkedHashMap<>();
            Map<String, Double> shares = new HashMap<>();
            for (Measure measure : Measure.values()) {
                HotMethods hot = HotMethods.of(Scope.of(recording), measure);
                for (CallTree.HotMethod method : hot.methods()) {
                    double share = method.total() / (double) hot.total();
                    if (share > shares.getOrDefault(method.name(), -1.0)) {
                        shares.put(method.name(), share);
                        measures.put(method.name(), measure);
                    }
                }
            }
            return new Methods(measures);
        }
    }
}
