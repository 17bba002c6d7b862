package contrail.app.commands;

import contrail.app.commands.Picker.Choice;
import contrail.app.workbench.OpenRecording;
import contrail.app.workbench.Tool;
import contrail.app.workbench.Workbench;
import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.blocking.Ownership;
import contrail.model.stacks.CallTree;
import contrail.model.stacks.Measure;
import contrail.views.focus.Focus;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import contrail.views.pages.flame.FlameView;
import contrail.views.tools.events.EventsView;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** What the picker can search: everything, recent files, or time zones. */
final class Search {
    private static final int MOST_PER_KIND = 12;

    private Search() {}

    static void everywhere(Workbench workbench, List<Command> commands) {
        List<Command> enabled = commands.stream()
                .filter(command -> command.enabled().getAsBoolean())
                .toList();
        Optional<OpenRecording> current = workbench.current();
        Picker.show(workbench, "Actions, threads, monitors, modules, event types and methods", query -> {
            Stream<Choice> actions = best(
                    enabled.stream()
                            .map(command -> new Choice(
                                    command.name(), ("Action   " + command.shortcut()).strip(), command::run)),
                    query,
                    query.isEmpty() ? 100 : MOST_PER_KIND);
            return Stream.concat(
                            actions,
                            current.filter(_ -> !query.isEmpty()).stream()
                                    .flatMap(open -> contents(workbench, open))
                                    .flatMap(kind -> best(kind, query, MOST_PER_KIND)))
                    .sorted(Comparator.comparingInt(choice -> rank(choice, query)))
                    .toList();
        });
    }

    static void recentFiles(Workbench workbench) {
        List<Choice> files = workbench.settings().recentFiles().stream()
                .map(file -> new Choice(
                        String.valueOf(file.getFileName()),
                        String.valueOf(file.getParent()),
                        () -> workbench.recordings().open(List.of(file))))
                .toList();
        Picker.show(
                workbench,
                "Recent files",
                query -> best(files.stream(), query, files.size()).toList());
    }

    static void zones(Workbench workbench) {
        Picker.show(
                workbench,
                "Time zone",
                query -> best(
                                Stream.concat(
                                        Stream.of(new Choice(
                                                "Follow the system",
                                                ZoneId.systemDefault().getId(),
                                                () -> workbench.appearance().setZone(""))),
                                        Stream.concat(
                                                        Stream.of("UTC"),
                                                        ZoneId.getAvailableZoneIds().stream()
                                                                .sorted())
                                                .distinct()
                                                .map(id -> new Choice(
                                                        id,
                                                        "",
                                                        () -> workbench
                                                                .appearance()
                                                                .setZone(id)))),
                                query,
                                1000)
                        .toList());
    }

    private static Stream<Stream<Choice>> contents(Workbench workbench, OpenRecording open) {
        Recording recording = open.recording();
        BiFunction<Page, Focus, Runnable> focus = (kind, target) -> () -> {
            open.show(kind);
            open.selection().focus().set(target);
        };
        return Stream.of(
                Scope.of(recording)
                        .threadIds()
                        .mapToObj(thread -> new Choice(
                                recording.threadName(thread),
                                "Thread",
                                focus.apply(Pages.withId("timeline"), new Focus.OneThread(thread)))),
                Ownership.of(recording).monitors().stream()
                        .map(monitor -> new Choice(
                                monitor.label(),
                                "Monitor",
                                focus.apply(Pages.withId("blocking"), new Focus.Lock(monitor)))),
                recording.facts().modules().modules().stream()
                        .map(module -> new Choice(
                                module.name(),
                                "Module",
                                focus.apply(Pages.withId("modules"), new Focus.Module(module.name())))),
                recording.tables().stream()
                        .map(table -> new Choice(table.type().name(), "Event type", () -> {
                            workbench.tools().show(Tool.EVENTS);
                            ((EventsView) open.view(Tool.EVENTS)).choose(table);
                        })),
                recording.index(Methods.class, Methods::of).measures.entrySet().stream()
                        .map(method -> new Choice(method.getKey(), "Method", () -> {
                            open.show(Pages.withId("flame"));
                            ((FlameView) open.view(Pages.withId("flame"))).search(method.getKey(), method.getValue());
                        })));
    }

    private static Stream<Choice> best(Stream<Choice> choices, String query, int most) {
        List<String> words = List.of(query.split(" ", -1));
        return choices.filter(choice -> words.stream().allMatch(word -> Names.contains(choice.name(), word)))
                .sorted(Comparator.comparingInt(choice -> rank(choice, query)))
                .limit(most);
    }

    private static int rank(Choice choice, String query) {
        return choice.name().equalsIgnoreCase(query)
                ? 0
                : choice.name().regionMatches(true, 0, query, 0, query.length()) ? 1 : 2;
    }

    /** Each method, with the first flame graph that holds it. */
    private record Methods(Map<String, Measure> measures) {
        static Methods of(Recording recording) {
            Map<String, Measure> measures = new LinkedHashMap<>();
            for (Measure measure : Measure.values()) {
                CallTree.of(Scope.of(recording), measure)
                        .hotMethods()
                        .forEach(method -> measures.putIfAbsent(method.name(), measure));
            }
            return new Methods(measures);
        }
    }
}
