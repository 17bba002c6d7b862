package contrail.views.pages.memory;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.topics.memory.OldObject;
import contrail.model.topics.memory.OldObjectWording;
import contrail.model.topics.memory.PathTree;
import contrail.model.topics.memory.PathWording;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.OutlinePane;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.TreeCell;
import javafx.scene.layout.HBox;

/** The paths from the roots to the old objects, as a tree. The branch with the most objects starts open. */
final class PathTreePane extends OutlinePane<PathTreePane.Row> {
    /**
     * A node in words.
     *
     * @param example its position in {@link #examples}, since cells keep their items alive
     */
    record Row(String name, String count, boolean isKeeper, int depth, int example) implements OutlinePane.Line {}

    private record Worded(List<Row> lines, List<EventRef> examples, String ifEmpty) {}

    private final Background.Latest wording = job("Joining paths");

    private List<EventRef> examples = List.of();

    PathTreePane(ViewContext context) {
        super(context, "Paths from roots");
        tree.setId("path-tree");
        tree.setAccessibleText("Tree of paths from roots");
        placeholder.setPadding(new Insets(8, 24, 8, 24));
        follow(this::list, selection().scope(), context.display());
    }

    @Override
    public void clear() {
        show(new Worded(List.of(), List.of(), ""));
    }

    @Override
    protected Focus focusOf(Row line) {
        return new Focus.Event(examples.get(line.example));
    }

    private void list() {
        Scope scope = context().scope();
        TextOptions options = context().text();
        wording.start(() -> word(scope, options), this::show);
    }

    private static Worded word(Scope scope, TextOptions options) {
        List<Row> lines = new ArrayList<>();
        List<EventRef> examples = new ArrayList<>();
        for (PathTree.Node node : PathTree.of(scope)) {
            OldObject example = node.objects().largestPart().example();
            String step = options.shown(PathWording.node(node)).replaceAll("\\R", " ");
            boolean isKeeper = node.link() != null && node.link().equals(example.keeper());
            lines.add(new Row(
                    step, Units.count(node.objects().samples(), "sample"), isKeeper, node.depth(), examples.size()));
            examples.add(example.allocation());
        }
        return new Worded(lines, examples, OldObjectWording.whyNoPaths(scope.facts()));
    }

    private void show(Worded worded) {
        List<Row> lines = worded.lines;
        examples = worded.examples;
        // Each first child is open, so opening a closed branch shows its main path to the end.
        if (showLines(lines, row -> row == 0 || lines.get(row).depth > lines.get(row - 1).depth, worded.ifEmpty)) {
            // The main branch comes first, so its lines are as deep as their row.
            int keeperRow = IntStream.range(0, lines.size())
                    .filter(row -> lines.get(row).depth == row && lines.get(row).isKeeper)
                    .findFirst()
                    .orElse(0);
            tree.scrollTo(Math.max(0, keeperRow - 1));
        }
    }

    @Override
    protected void fill(TreeCell<Row> cell, Row line) {
        Label step = line.isKeeper ? Controls.label(line.name, "tool-title") : Controls.label(line.name);
        cell.setGraphic(Controls.styled(new HBox(step, Controls.label(line.count, "muted")), "row"));
        cell.setAccessibleText(line.name + ", " + line.count);
    }
}
