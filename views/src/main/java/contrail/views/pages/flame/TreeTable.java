package contrail.views.pages.flame;

import contrail.model.data.text.Units;
import contrail.model.schema.ValueType;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.FlameListings;
import contrail.model.topics.stacks.Measure;
import contrail.views.kit.Controls;
import contrail.views.kit.Freshness;
import contrail.views.kit.MenuRequests;
import contrail.views.kit.ViewContext;
import contrail.views.pages.flame.TreeRows.Row;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** A call tree as a table. Right opens a row, Left closes it or goes to its parent, and the star opens its hot path. */
final class TreeTable {
    private static final double WEIGHT_WIDTH = 70;
    private static final double SHARE_WIDTH = 52;

    /** A narrower table needs the room of the self weights for its names. */
    private static final double NARROWEST_WITH_SELF = 430;

    private static final int ROWS_ABOVE_REVEALED = 3;

    private final ViewContext context;
    private final Freshness freshness;
    private final TreeRows rows = new TreeRows();
    private final TableView<Row> table = new TableView<>(rows.rows());
    private final Label placeholder = Controls.wrapped("", "muted", "placeholder-text");
    private Consumer<CallNode> selectAction = _ -> {};
    private Consumer<CallNode> openAction = _ -> {};
    private Measure measure = Measure.CPU;
    private long whole;

    /** True while this class changes the table, so that its listener does not take that for the user's doing. */
    private boolean changing;

    TreeTable(String name, ViewContext context, ObservableValue<String> search, Freshness freshness) {
        this.freshness = freshness;
        this.context = context;
        table.setAccessibleText(name);
        table.setId(name.toLowerCase(Locale.ROOT).replace(' ', '-'));
        table.setPlaceholder(placeholder);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_NEXT_COLUMN);
        TableColumn<Row, Row> names = new TableColumn<>("Method");
        names.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        names.setCellFactory(_ -> new TreeNameCell(rows, context.display(), search, this::toggle));
        names.setSortable(false);
        table.getColumns().add(names);
        addNumbers("Total", WEIGHT_WIDTH, node -> weight(node.total()));
        addNumbers("Share", SHARE_WIDTH, node -> Units.percent(node.total() / (double) whole));
        table.getSelectionModel().selectedItemProperty().subscribe((_, row) -> {
            if (!changing && row != null) {
                freshness.whenCurrent(() -> selected().ifPresent(selectAction));
            }
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::keyPressed);
        table.setRowFactory(_ -> rowThatOpens());
        table.skinProperty()
                .subscribe((_, _) -> flow().ifPresent(flow -> {
                    flow.positionProperty().subscribe(this::noteRowsInSight);
                    flow.heightProperty().subscribe(this::noteRowsInSight);
                }));
    }

    TableView<Row> node() {
        return table;
    }

    /** Adds the column of each node's own weight. */
    void showSelf() {
        addNumbers("Self", WEIGHT_WIDTH, node -> node.self() == 0 ? "" : weight(node.self()))
                .visibleProperty()
                .bind(table.widthProperty().greaterThan(NARROWEST_WITH_SELF));
    }

    void onSelect(Consumer<CallNode> action) {
        selectAction = action;
    }

    /** The action runs on Enter and on a double click. */
    void onOpen(Consumer<CallNode> action) {
        openAction = action;
    }

    /** Gives the selected row a frame's menu. The function tells the stack that ends in a node. */
    void offer(FrameMenu menu, Function<CallNode, List<String>> stackOf) {
        MenuRequests.onRows(
                table,
                where -> freshness.whenCurrent(
                        () -> selected().ifPresent(node -> menu.show(table, where, stackOf.apply(node)))));
    }

    /** Shows the tree with its hot path open. After a swap, the rows that were open stay open instead. Shares are of the given weight. */
    void show(CallTree tree, long wholeWeight, String ifEmpty) {
        measure = tree.measure();
        whole = wholeWeight;
        placeholder.setText(ifEmpty);
        boolean keepsRows = freshness.isOutdated() && !rows.rows().isEmpty();
        change(() -> {
            if (keepsRows) {
                renew(tree.root());
            } else {
                reset(tree.root());
            }
        });
        freshness.renew();
    }

    private void reset(CallNode root) {
        table.getSelectionModel().clearSelection();
        rows.reset(root);
        if (!rows.rows().isEmpty()) {
            rows.openHotPath(0);
        }
        table.scrollTo(0);
    }

    private void renew(CallNode root) {
        List<String> selectedPath = selected().map(CallNode::path).orElse(List.of());
        table.getSelectionModel().clearSelection();
        rows.renew(root);
        int index = rows.reveal(selectedPath);
        if (index >= 0) {
            table.getSelectionModel().select(index);
        }
    }

    void clear(String why) {
        placeholder.setText(why);
        change(rows.rows()::clear);
    }

    /** Selects the node at the end of the path and scrolls to it, without running the action. */
    void reveal(List<String> path) {
        change(() -> {
            int index = rows.reveal(path);
            table.getSelectionModel().clearAndSelect(index);
            table.scrollTo(Math.max(0, index - ROWS_ABOVE_REVEALED));
        });
    }

    Optional<CallNode> selected() {
        return Optional.ofNullable(table.getSelectionModel().getSelectedItem()).map(Row::node);
    }

    void toggleSelected() {
        toggle(table.getSelectionModel().getSelectedIndex());
    }

    private void toggle(int index) {
        change(() -> {
            if (rows.isOpen(index)) {
                rows.close(index);
            } else {
                rows.open(index);
            }
        });
        table.getSelectionModel().clearAndSelect(index);
    }

    private void keyPressed(KeyEvent event) {
        int index = table.getSelectionModel().getSelectedIndex();
        if (index < 0 || event.isAltDown() || event.isShortcutDown()) {
            return;
        }
        KeyCode code = event.getText().equals("*") ? KeyCode.MULTIPLY : event.getCode();
        switch (code) {
            case RIGHT -> goIn(index);
            case LEFT -> goOut(index);
            case MULTIPLY, ASTERISK, SPACE -> goDownHotPath(index);
            case ENTER -> selected().ifPresent(openAction);
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void goIn(int index) {
        if (rows.isOpen(index)) {
            table.getSelectionModel().clearAndSelect(index + 1);
            keepInSight(index + 1);
        } else {
            toggle(index);
        }
    }

    private void goOut(int index) {
        if (rows.isOpen(index)) {
            toggle(index);
        } else {
            int parent = rows.parentOf(index);
            table.getSelectionModel().clearAndSelect(parent);
            keepInSight(parent);
        }
    }

    private void goDownHotPath(int index) {
        int end = rows.openHotPath(index);
        table.refresh();
        table.getSelectionModel().clearAndSelect(end);
        keepInSight(end);
    }

    private void keepInSight(int index) {
        flow().ifPresent(flow -> flow.scrollTo(index));
    }

    /** The rows are laid out after the change that scrolls them, so this waits for that. */
    private void noteRowsInSight() {
        Platform.runLater(() -> flow().ifPresent(flow -> {
            table.layout();
            if (flow.getFirstVisibleCell() != null && flow.getLastVisibleCell() != null) {
                rows.setInSight(
                        flow.getFirstVisibleCell().getIndex(),
                        flow.getLastVisibleCell().getIndex());
            }
        }));
    }

    /** Empty until the table has been shown. */
    private Optional<VirtualFlow<?>> flow() {
        return table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow ? Optional.of(flow) : Optional.empty();
    }

    private void change(Runnable change) {
        changing = true;
        change.run();
        // A cell cannot tell that its row was opened or closed.
        table.refresh();
        changing = false;
        noteRowsInSight();
    }

    private TableRow<Row> rowThatOpens() {
        TableRow<Row> row = new TableRow<>();
        row.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2 && !row.isEmpty()) {
                openAction.accept(row.getItem().node());
            }
        });
        return row;
    }

    private TableColumn<Row, String> addNumbers(String title, double width, Function<CallNode, String> text) {
        TableColumn<Row, String> column = new TableColumn<>(title);
        column.setCellValueFactory(
                cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue().node())));
        column.getStyleClass().add("numeric");
        column.setSortable(false);
        column.minWidthProperty().bind(context.display().map(display -> display.scale() * width));
        column.maxWidthProperty().bind(column.minWidthProperty());
        table.getColumns().add(column);
        return column;
    }

    private String weight(long weight) {
        return FlameListings.weightType(measure) == ValueType.COUNT ? Units.count(weight) : measure.format(weight);
    }
}
