package contrail.views.tools.details;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.blocking.Deadlock;
import contrail.model.blocking.Monitor;
import contrail.model.blocking.Ownership;
import contrail.model.blocking.RootCause;
import contrail.model.facts.Calls;
import contrail.model.facts.Samples;
import contrail.model.facts.ThreadDump;
import contrail.model.facts.ThreadLoad;
import contrail.model.facts.Waits;
import contrail.model.listing.Attribute;
import contrail.model.modules.ModuleFlag;
import contrail.model.modules.ModuleGraph;
import contrail.model.modules.ModuleNode;
import contrail.model.results.EventListings;
import contrail.model.table.EventRef;
import contrail.model.table.Field;
import contrail.model.table.Frame;
import contrail.model.threads.Evidence;
import contrail.model.threads.Lane;
import contrail.model.threads.Lanes;
import contrail.model.threads.ThreadTimes;
import contrail.views.draw.DisplayOptions;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Works out what there is to say about the focus. It may be slow, and needs no toolkit. */
final class Explanation {
    static final int MOST_LISTED = 8;

    private final Scope scope;
    private final Recording recording;
    private final DisplayOptions display;
    private final LockExplanation locks;
    private final List<Part> parts = new ArrayList<>();

    private Explanation(Scope scope, DisplayOptions display) {
        this.scope = scope;
        this.recording = scope.recording();
        this.display = display;
        locks = new LockExplanation(scope, display, parts);
    }

    static List<Part> of(Scope scope, Focus focus, DisplayOptions display, Function<EventRef, String> source) {
        Explanation about = new Explanation(scope, display);
        switch (focus) {
            case Focus.None _ -> about.selection();
            case Focus.Event(EventRef event) -> about.event(event, source);
            case Focus.Span span -> about.span(span.thread(), span.index());
            case Focus.OneThread(int thread) -> about.thread(thread);
            case Focus.Cause(RootCause cause) -> about.locks.cause(cause);
            case Focus.Lock(Monitor monitor) -> about.locks.monitor(monitor);
            case Focus.Ring(Deadlock deadlock) -> about.locks.deadlock(deadlock);
            case Focus.Module(String name) -> about.module(name);
            case Focus.Code(List<String> path, String summary) ->
                about.parts.addAll(List.of(
                        new Part.Title(path.isEmpty() ? "All stacks" : Names.simpleMethod(path.getLast())),
                        new Part.Sentence(summary),
                        new Part.Lines(
                                "Stack",
                                path.reversed().stream()
                                        .map(Names::simpleMethod)
                                        .toList(),
                                path.reversed().stream()
                                        .map(name -> "\tat " + name + "(Unknown Source)\n")
                                        .collect(Collectors.joining()))));
        }
        return about.parts;
    }

    private void selection() {
        long threads = scope.threadIds().count();
        parts.add(new Part.Title(scope.equals(Scope.of(recording)) ? "Whole recording" : "Selection"));
        parts.add(new Part.Sentence(Units.duration(scope.recordedRange().lengthNanos()) + " of "
                + (threads == 1
                        ? recording.threadName(scope.threadIds().findFirst().orElseThrow())
                        : Units.count(threads, "thread"))));
        times(scope);
    }

    private void times(Scope some) {
        List<ThreadTimes> times = ThreadTimes.of(some);
        long total = times.stream()
                .flatMapToLong(time -> Arrays.stream(time.stateNanos()))
                .sum();
        if (total > 0) {
            parts.add(new Part.Heading("Thread time by state"));
            ThreadState.ALL.stream()
                    .map(state -> new Part.Share(
                            state.label(),
                            state,
                            times.stream().mapToLong(time -> time.nanos(state)).sum(),
                            total))
                    .filter(share -> share.nanos() > 0)
                    .forEach(parts::add);
        }
        List<ThreadTimes.Cause> causes = ThreadTimes.causes(some);
        if (!causes.isEmpty()) {
            parts.add(new Part.Heading("By cause"));
            causes.stream()
                    .limit(MOST_LISTED)
                    .forEach(cause -> parts.add(new Part.Share(
                            cause.what().startsWith("inferred")
                                    ? cause.state().phrase() + ", " + cause.what()
                                    : cause.what(),
                            cause.state(),
                            cause.nanos(),
                            total)));
        }
    }

    private void event(EventRef event, Function<EventRef, String> source) {
        Optional<Waits> waits = recording.facts().waits().stream()
                .filter(some -> some.table().equals(event.table()))
                .findFirst();
        String method = event.text(Calls.METHOD);
        parts.add(new Part.Title(waits.map(some -> recording.threadName(event.thread()) + " "
                        + some.describe(some.subject().getInt(event.row())))
                .orElse(
                        method != null
                                ? Names.simpleMethod(method)
                                : event.table().type().label())));
        when(event.thread(), event.range());
        if (event.table().equals(Ownership.of(recording).table())) {
            locks.holders(event);
        }
        parts.add(new Part.Heading(event.table().type().label()));
        for (Attribute<EventRef> field : EventListings.fields(recording, event.table())) {
            String value = field.format(event, display.text());
            if (value.lines().count() > 3) {
                parts.add(Part.Lines.of(field.title(), value.lines().toList()));
            } else if (field.isRecorded(event)
                    && !value.isEmpty()
                    && !(event.table().type().equals(Calls.TYPE) && value.equals("no"))) {
                parts.add(new Part.Pair(field.title(), value));
            }
        }
        stack("Stack", event.stack());
        if (event.number(Field.LINE) != null) {
            String lines = source.apply(event);
            String shown = display.text().shown(lines);
            parts.add(new Part.Lines(
                    "Source",
                    shown.lines()
                            .map(line -> line.replaceAll("(?<=\\S) +", " "))
                            .toList(),
                    shown));
        }
    }

    private void span(int thread, int index) {
        Lane lane = Lanes.of(recording).lane(thread);
        int row = lane.spans().row(index);
        parts.add(new Part.Title(
                recording.threadName(thread) + " " + lane.state(index).phrase()));
        when(thread, new TimeRange(lane.spans().start(index), lane.spans().end(index)));
        switch (lane.evidence(index)) {
            case Evidence.Sampled(Samples samples) -> {
                parts.add(new Part.Sentence("Inferred from samples."));
                stack("First sample", new EventRef(samples.table(), row).stack());
            }
            case Evidence.Load(ThreadLoad load) ->
                parts.add(new Part.Sentence("Inferred from the thread's CPU load of "
                        + Units.number(load.cores().getDouble(row)) + " cores."));
            case Evidence.Dumped(List<ThreadDump> dumps) ->
                dumped(dumps.get(row), thread, "Inferred from the thread dump at ");
            case Evidence.Wait _ -> {}
        }
    }

    private void thread(int thread) {
        ThreadInfo info = recording.threads().get(thread);
        parts.add(new Part.Title(info.name()));
        if (info.javaId() > 0) {
            parts.add(new Part.Pair("Java id", info.javaId() + (info.virtual() ? " (virtual)" : "")));
        }
        times(scope.with(ThreadFilter.of(thread)));
        recording.facts().dumps().reversed().stream()
                .filter(dump -> scope.range().contains(dump.timeNanos()))
                .findFirst()
                .ifPresent(dump -> dumped(dump, thread, "Listed in the thread dump at "));
    }

    private void dumped(ThreadDump dump, int thread, String lead) {
        dump.entries().stream().filter(entry -> entry.thread() == thread).forEach(entry -> {
            parts.add(new Part.Sentence(lead + display.time(dump.timeNanos()) + ": "
                    + entry.state().phrase()
                    + (entry.lockClass() == null ? "" : " on " + entry.lockClass()) + "."));
            if (entry.owner() != 0) {
                parts.add(new Part.Pair(
                        "Held by", recording.threadName(entry.owner()), new Focus.OneThread(entry.owner())));
            }
            stack("Stack in the dump", entry.stack());
        });
    }

    private void module(String name) {
        ModuleGraph graph = ModuleGraph.of(recording);
        ModuleNode node = graph.nodes().get(name);
        parts.add(new Part.Title(name));
        if (node != null) {
            parts.addAll(List.of(
                    new Part.Pair("Kind", node.kind().label()),
                    new Part.Pair("Version", requireNonNullElse(node.module().version(), "not recorded")),
                    new Part.Pair("Loader", requireNonNullElse(node.module().loader(), "not recorded")),
                    Part.Lines.of(
                            "JVM arguments",
                            graph.flags().stream()
                                    .filter(flag -> flag.module().equals(name))
                                    .map(ModuleFlag::toString)
                                    .toList()),
                    Part.Lines.of(
                            "Exports",
                            node.exports().entrySet().stream()
                                    .map(export -> export.getKey()
                                            + (export.getValue().isEmpty()
                                                    ? ""
                                                    : " to " + String.join(", ", export.getValue())))
                                    .toList()),
                    Part.Lines.of("Reads", node.reads()),
                    Part.Lines.of("Read by", node.readBy())));
        }
    }

    private void when(int thread, TimeRange range) {
        if (thread != 0) {
            parts.add(new Part.Pair("Thread", recording.threadName(thread), new Focus.OneThread(thread)));
        }
        parts.add(new Part.Pair("Start", display.time(range.startNanos())));
        if (range.lengthNanos() > 0) {
            parts.add(new Part.Pair("Duration", Units.duration(range.lengthNanos())));
        }
    }

    private void stack(String heading, List<Frame> stack) {
        parts.add(Part.Lines.ofStack(heading, stack));
    }
}
