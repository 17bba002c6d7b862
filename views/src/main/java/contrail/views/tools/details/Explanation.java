package contrail.views.tools.details;

import contrail.model.Scope;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.StallId;
import contrail.model.topics.stacks.MethodRuns;
import contrail.views.draw.DisplayOptions;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Works out what there is to say about the focus. It may be slow, and needs no toolkit. */
final class Explanation {
    static final int MOST_LISTED = 8;

    private Explanation() {}

    /** The source gives the lines of the file around an event. */
    static List<Part> of(Scope scope, Focus focus, DisplayOptions display, Function<EventRef, String> source) {
        List<Part> parts = new ArrayList<>();
        ThreadExplanation threads = new ThreadExplanation(scope, display, parts);
        LockExplanation locks = new LockExplanation(scope, display, parts);
        switch (focus) {
            case Focus.None _ -> threads.selection();
            case Focus.Span span -> threads.span(span);
            case Focus.OneThread(int thread) -> threads.thread(thread);
            case Focus.Event(EventRef event) ->
                new EventExplanation(scope.recording(), display, parts).event(event, locks, source);
            case Focus.Cause(RootCause cause) -> locks.cause(cause);
            case Focus.Stall(StallId id) -> parts.addAll(StallExplanation.of(scope, id, display.text()));
            case Focus.Lock(Monitor monitor) -> locks.monitor(monitor);
            case Focus.Ring(Deadlock deadlock) -> locks.deadlock(deadlock);
            case Focus.Dumped dumped -> parts.addAll(DumpExplanation.of(scope, dumped, display.text()));
            case Focus.Runs(MethodRuns runs) ->
                parts.addAll(RunsExplanation.of(scope.recording(), runs, display.text()));
            case Focus.Module(String name) -> parts.addAll(CodeExplanation.module(scope.recording(), name));
            case Focus.Stack(List<Frame> frames) -> parts.addAll(CodeExplanation.stack(frames));
            case Focus.Code code -> parts.addAll(CodeExplanation.path(code));
        }
        parts.removeIf(part -> part instanceof Part.Lines lines && lines.shown().isEmpty());
        parts.removeIf(
                part -> part instanceof Part.Stack stack && stack.frames().isEmpty());
        return parts.stream().map(part -> part.masked(display.text())).toList();
    }
}
