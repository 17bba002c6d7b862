package contrail.model.export.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.DoubleConsumer;

/** A line for each stack: its methods from the outermost, with semicolons between them, then a space and its weight. */
record CollapsedStacks(MeasuredScopes measured, SafeText safe) implements Conversion.Content {
    /** @param callersLength how much of the line is taken by the node's callers */
    private record Step(CallNode node, int callersLength) {}

    @Override
    public void writeTo(OutputStream out, DoubleConsumer progress) throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        List<Scope> scopes = measured.scopes();
        for (int i = 0; i < scopes.size(); i++) {
            int done = i;
            write(scopes.get(i), writer, share -> progress.accept((done + share) / scopes.size()));
        }
        writer.flush();
    }

    private void write(Scope scope, Writer writer, DoubleConsumer progress) throws IOException {
        CallNode root = CallTree.of(scope, measured.measure()).root();
        StringBuilder line = new StringBuilder();
        if (measured.several()) {
            line.append("[recording ").append(frame(scope.recording().name())).append("];");
        }
        Deque<Step> pending = new ArrayDeque<>();
        pushCallees(root, line.length(), pending);
        long written = 0;
        while (!pending.isEmpty()) {
            Cancellation.check();
            Step step = pending.pop();
            line.setLength(step.callersLength);
            line.append(frame(step.node.name()));
            if (step.node.self() > 0) {
                writer.append(line)
                        .append(' ')
                        .append(Long.toString(step.node.self()))
                        .append('\n');
                written += step.node.self();
                progress.accept(written / (double) root.total());
            }
            line.append(';');
            pushCallees(step.node, line.length(), pending);
        }
    }

    private static void pushCallees(CallNode node, int callersLength, Deque<Step> pending) {
        node.heaviestFirst().reversed().forEach(callee -> pending.push(new Step(callee, callersLength)));
    }

    /** The format has no escapes. Some readers take a number after a name's last space for a second weight. */
    private String frame(String name) {
        String text = safe.of(name).replace(';', ':').strip();
        int space = text.lastIndexOf(' ');
        if (space >= 0 && Character.isDigit(text.charAt(space + 1))) {
            return text.substring(0, space) + "_" + text.substring(space + 1);
        }
        return text.isEmpty() ? "[unknown]" : text;
    }
}
