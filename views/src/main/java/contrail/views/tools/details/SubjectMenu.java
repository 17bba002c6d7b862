package contrail.views.tools.details;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.topics.requests.Requests;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.kit.Block;
import contrail.views.kit.Controls;
import contrail.views.kit.Page;
import contrail.views.kit.ViewContext;
import contrail.views.pages.timeline.FocusSteps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.scene.control.MenuItem;

/** The commands for one thing in a chart: a wait, a request, a lane or a node of the blocking graph. */
public final class SubjectMenu {
    private record Entry(String label, Runnable action) {}

    private final ViewContext context;
    private final Scope scope;
    private final List<Entry> entries = new ArrayList<>();

    private SubjectMenu(ViewContext context) {
        this.context = context;
        scope = context.scope();
    }

    /** Finds the holder and the stack in the background. There are no items for what has no commands of its own. */
    public static void make(ViewContext context, Target subject, Consumer<List<MenuItem>> show) {
        SubjectMenu menu = new SubjectMenu(context);
        context.background()
                .start(
                        "",
                        _ -> menu.entriesFor(subject),
                        found -> show.accept(found.stream().map(menu::item).toList()));
    }

    /** An entry points into one snapshot, so it does nothing once that has been replaced. */
    private MenuItem item(Entry entry) {
        return Controls.item(context.text().shown(entry.label), () -> {
            if (context.recording().equals(scope.recording())) {
                entry.action.run();
            }
        });
    }

    private List<Entry> entriesFor(Target subject) {
        switch (subject) {
            case Focus.Event(EventRef event) -> event(event);
            case Focus.Span span ->
                part(
                        "Stretch",
                        scope.with(span.range()).with(ThreadFilter.of(span.thread())),
                        Measure.firstIn(scope.facts()));
            case Focus.OneThread(int thread) -> threads(ThreadFilter.of(thread));
            case Target.LaneLabel(ThreadFilter threads) -> threads(threads);
            case Focus.Stall(StallId id) -> Stalls.of(scope).find(id).ifPresent(this::stall);
            case Focus.Code code when !code.path().isEmpty() -> method(code);
            case Focus.Ring(Deadlock deadlock) ->
                copyStack(
                        "Copy the Stacks",
                        deadlock.members().stream().map(ThreadDump.Entry::stack).toList());
            default -> {}
        }
        return entries;
    }

    private void event(EventRef event) {
        Recording recording = scope.recording();
        Scope own = scope.with(event.range())
                .with(event.thread() == 0 ? ThreadFilter.ALL : ThreadFilter.of(event.thread()));
        boolean isRequest = event.table().equals(Requests.of(recording).table());
        boolean isWait = WaitIndex.of(recording).spotOf(event).isPresent();
        if (event.duration() > 0) {
            Measure measure =
                    isWait || (isRequest && CallTree.of(own, Measure.CPU).root().total() == 0)
                            ? Measure.STALLED
                            : Measure.firstIn(scope.facts());
            String other = isWait ? "Wait" : "Event";
            part(isRequest ? "Request" : other, own, measure);
        }
        entries.add(new Entry("Show in the Timeline", () -> context.showInTimeline(event)));
        FocusSteps.toHolder(recording, new Focus.Event(event)).ifPresent(this::holder);
        Requests.of(recording)
                .at(event.thread(), event.start() + event.duration() / 2)
                .filter(_ -> !isRequest)
                .ifPresent(request -> entries.add(
                        new Entry("Go to Its Request", () -> go(Page.REQUESTS, new Focus.Event(request.event())))));
        copyStack("Copy the Stack", List.of(event.stack()));
    }

    private void method(Focus.Code code) {
        entries.add(new Entry(
                "Flame Graph of This Method",
                () -> context.host().showMethod(code.path().getLast(), Measure.firstIn(scope.facts()))));
        entries.add(new Entry("Copy the Stack", () -> copy(code.stackTrace())));
    }

    private void threads(ThreadFilter threads) {
        List<String> names =
                threads.chosen().mapToObj(scope.recording()::threadName).toList();
        part(names.size() == 1 ? "Thread" : "Pool", scope.with(threads), Measure.firstIn(scope.facts()));
        entries.add(new Entry(
                names.size() == 1 ? "Copy the Name" : "Copy the Names", () -> copy(String.join("\n", names))));
    }

    private void stall(Stall stall) {
        part(
                "Stall",
                scope.with(stall.incident().window()).with(stall.incident().threads()),
                Measure.STALLED);
        stall.mainCause().ifPresent(cause -> {
            if (cause.example() instanceof EventRef example) {
                holder(new Focus.Event(example));
            } else if (cause.thread() != 0) {
                holder(new Focus.OneThread(cause.thread()));
            }
            copyStack("Copy the Holder's Stack", List.of(cause.stack()));
        });
        copyStack("Copy the Waiters' Stack", List.of(stall.stack()));
    }

    private void part(String noun, Scope part, Measure measure) {
        entries.add(new Entry("Select This " + noun, () -> context.selection().select(part)));
        entries.add(new Entry("Flame Graph of This " + noun, () -> {
            context.selection().select(part);
            context.host().showMethod("", measure);
        }));
    }

    private void holder(Focus holder) {
        entries.add(new Entry("Go to the Holder", () -> go(Page.TIMELINE, holder)));
    }

    private void go(String page, Focus focus) {
        context.host().show(page);
        focus.time().ifPresent(context.selection()::bringIntoView);
        context.focus(focus);
    }

    private void copyStack(String label, List<List<Frame>> stacks) {
        String text =
                stacks.stream().map(stack -> Block.Stack.of("", stack).copied()).collect(Collectors.joining("\n"));
        if (!text.isBlank()) {
            entries.add(new Entry(label, () -> copy(text)));
        }
    }

    private void copy(String text) {
        Controls.copy(context.text().shown(text));
    }
}
