package contrail.views.pages.dumps;

import contrail.icons.Icon;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.ThreadState;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.WaitNode;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.views.draw.CanvasSurface;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.OutlinePane;
import contrail.views.kit.ViewContext;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.TreeCell;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Rectangle;

/** The tree of who blocks whom. Each thread stands under the one that it waits for. */
final class WaitTreePane extends OutlinePane<WaitTreePane.Row> {

    record Row(
            String name,
            String detail,
            int behind,
            ThreadState state,
            WaitNode.Kind kind,
            boolean deadlocked,
            int depth,
            Focus focus)
            implements OutlinePane.Line {}

    /** With more lines than this the roots start closed, so that each of them is in sight. */
    private static final int MOST_OPEN_LINES = 200;

    private final Background.Latest wording = job("");

    WaitTreePane(ViewContext context) {
        super(context, "Who blocks whom");
        Controls.styled(tree, "elided").setId("wait-tree");
        tree.setAccessibleText("Tree of waiting threads");
    }

    void show(DumpContents contents) {
        TextOptions options = context().text();
        wording.start(
                () -> contents.tree().stream()
                        .map(node -> line(node, contents.recording(), options))
                        .toList(),
                this::setLines);
    }

    @Override
    public void clear() {
        wording.cancel();
        super.clear();
    }

    @Override
    protected Focus focusOf(Row line) {
        return line.focus;
    }

    private static Row line(WaitNode node, Recording recording, TextOptions options) {
        Cancellation.check();
        return new Row(
                options.shown(DumpSeriesWording.subject(node, recording)).replaceAll("\\R", " "),
                options.shown(DumpSeriesWording.detail(node, recording)).replaceAll("\\R", " "),
                node.behind(),
                node.first().state(),
                node.kind(),
                node.deadlocked(),
                Math.min(node.depth(), WaitNode.DEEPEST_INDENT),
                Focus.Dumped.of(node.threads()));
    }

    private void setLines(List<Row> lines) {
        boolean open = lines.size() <= MOST_OPEN_LINES
                || lines.stream().filter(line -> line.depth == 0).count() == 1;
        showLines(lines, row -> open || lines.get(row).depth > 0, "No thread waits for a lock or a pool in this dump.");
    }

    @Override
    protected void fill(TreeCell<Row> cell, Row line) {
        cell.setText(line.detail);
        cell.setGraphic(heading(line));
        cell.setAccessibleText(line.name + ", " + line.detail);
    }

    private Node heading(Row line) {
        HBox heading =
                Controls.styled(new HBox(sign(line), Controls.label(line.name, "tool-title", "wait-subject")), "row");
        if (line.behind > 0 && line.kind != WaitNode.Kind.RING) {
            heading.getChildren().add(Controls.label("holds up " + Units.count(line.behind), "muted"));
        }
        return heading;
    }

    private Node sign(Row line) {
        if (line.kind != WaitNode.Kind.THREAD) {
            return (line.deadlocked ? Icon.CRITICAL : Icon.BLOCKING).node();
        }
        int colour = context().display().getValue().palette().state(line.state);
        return new Rectangle(10, 10, CanvasSurface.colour(colour));
    }
}
