package contrail.views.tools.details;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleNode;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;

/** The details of a module, of a stack, and of a frame in a flame graph. */
final class CodeExplanation {
    private CodeExplanation() {}

    static List<Part> path(Focus.Code code) {
        List<Frame> frames = code.path().reversed().stream()
                .map(name -> new Frame(Method.named(name), 0))
                .toList();
        return List.of(
                new Part.Title(
                        frames.isEmpty()
                                ? "All stacks"
                                : frames.getFirst().method().shortName()),
                new Part.Sentence(code.summary()),
                new Part.Stack("Stack", frames, code.stackTrace()));
    }

    static List<Part> stack(List<Frame> frames) {
        return List.of(new Part.Title(frames.getFirst().method().shortName()), Part.Stack.of("Stack", frames));
    }

    static List<Part> module(Recording recording, String name) {
        ModuleGraph graph = ModuleGraph.of(recording);
        ModuleNode node = graph.nodes().get(name);
        if (node == null) {
            return List.of(new Part.Title(name));
        }
        List<String> flags = graph.flags().stream()
                .filter(flag -> flag.module().equals(name))
                .map(ModuleFlag::toString)
                .toList();
        List<String> exports = new ArrayList<>();
        node.exports()
                .forEach((packageName, targets) -> exports.add(
                        targets.isEmpty() ? packageName : packageName + " to " + String.join(", ", targets)));
        return List.of(
                new Part.Title(name),
                new Part.Pair("Kind", node.kind().label()),
                new Part.Pair("Version", requireNonNullElse(node.module().version(), "not recorded")),
                new Part.Pair("Loader", requireNonNullElse(node.module().loader(), "not recorded")),
                Part.Lines.of("JVM arguments", flags),
                Part.Lines.of("Exports", exports),
                Part.Lines.of("Reads", node.reads()),
                Part.Lines.of("Read by", node.readBy()));
    }
}
