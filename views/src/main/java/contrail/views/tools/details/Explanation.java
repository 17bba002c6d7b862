package contrail.views.tools.details;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Origin;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.StallId;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleNode;
import contrail.model.topics.stacks.MethodRuns;
import contrail.views.draw.DisplayOptions;
import contrail.views.focus.Focus;
import contrail.views.kit.Block;
import contrail.views.kit.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Works out what there is to say about the focus. It may be slow, and needs no toolkit. */
final class Explanation {
    static final int MOST_LISTED = 8;

    private Explanation() {}

    /** The source gives the lines of the file around an event. */
    static List<Block> of(Scope scope, Focus focus, DisplayOptions display, Function<EventRef, String> source) {
        Document out = new Document();
        Recording recording = scope.recording();
        TextOptions options = display.text();
        ThreadExplanation threads = new ThreadExplanation(scope, recording, options, out);
        LockExplanation locks = new LockExplanation(scope, recording, options, out);
        switch (focus) {
            case Focus.None _ -> threads.selection();
            case Focus.Span span -> threads.span(span);
            case Focus.OneThread(int thread) -> threads.thread(thread);
            case Focus.Event(EventRef event) ->
                new EventExplanation(recording, options, out).event(event, locks, source);
            case Focus.Cause(RootCause cause) -> locks.cause(cause);
            case Focus.Stall(StallId id) ->
                StallExplanation.of(scope, options, out).stall(id);
            case Focus.Lock(Monitor monitor) -> locks.monitor(monitor);
            case Focus.Ring(Deadlock deadlock) -> locks.deadlock(deadlock);
            case Focus.Dumped dumped -> DumpExplanation.explain(scope, dumped, options, out);
            case Focus.Runs(MethodRuns runs) -> runs(recording, runs, options, out);
            case Focus.Module(String name) -> module(recording, name, out);
            case Focus.Stack(List<Frame> frames) -> {
                out.title(frames.getFirst().method().shortName());
                out.stack("Stack", frames);
            }
            case Focus.Code code -> path(code, out);
        }
        boolean hasStack = out.blocks().stream().anyMatch(block -> block instanceof Block.Stack && !block.isEmpty());
        if (hasStack && recording.origin().isOpenJ9() && recording.origin().kind() == Origin.Kind.FLIGHT_RECORDING) {
            out.sentence("OpenJ9's recorder names some inlined frames wrongly. A javacore has the true ones.");
        }
        return out.blocks().stream()
                .filter(block -> !block.isEmpty())
                .map(block -> block.masked(options))
                .toList();
    }

    private static void path(Focus.Code code, Document out) {
        List<Frame> frames = code.path().reversed().stream()
                .map(name -> new Frame(Method.named(name), 0))
                .toList();
        out.title(frames.isEmpty() ? "All stacks" : frames.getFirst().method().shortName());
        out.sentence(code.summary());
        out.add(new Block.Stack("Stack", frames, code.stackTrace()));
    }

    private static void runs(Recording recording, MethodRuns runs, TextOptions options, Document out) {
        out.title(Names.simpleMethod(runs.method()));
        if (runs.isEmpty()) {
            out.sentence("The thread that ran it is not recorded.");
            return;
        }
        long threads = runs.threads().count();
        List<String> names = new ArrayList<>(runs.threads()
                .limit(MOST_LISTED)
                .mapToObj(recording::threadName)
                .toList());
        if (threads > names.size()) {
            names.add("and " + Units.count(threads - names.size()) + " more");
        }
        out.sentence("The marks on the lanes show where " + runs.measure().inSentence() + " found it on the stack.");
        out.pair("Seen", options.range(runs.range()));
        out.lines("Seen in " + Units.count(threads, "thread"), names);
    }

    private static void module(Recording recording, String name, Document out) {
        ModuleGraph graph = ModuleGraph.of(recording);
        ModuleNode node = graph.nodes().get(name);
        out.title(name);
        if (node == null) {
            return;
        }
        List<String> flags = graph.flags().stream()
                .filter(flag -> flag.module().equals(name))
                .map(ModuleFlag::toString)
                .toList();
        List<String> exports = new ArrayList<>();
        node.exports()
                .forEach((packageName, targets) -> exports.add(
                        targets.isEmpty() ? packageName : packageName + " to " + String.join(", ", targets)));
        out.pair("Kind", node.kind().label());
        out.pair("Version", requireNonNullElse(node.module().version(), "not recorded"));
        out.pair("Loader", requireNonNullElse(node.module().loader(), "not recorded"));
        out.lines("JVM arguments", flags);
        out.lines("Exports", exports);
        out.lines("Reads", node.reads());
        out.lines("Read by", node.readBy());
    }
}
