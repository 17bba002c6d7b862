package contrail.views.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.icons.Icon;
import contrail.model.TextOptions;
import contrail.model.Units;
import contrail.model.facts.Coverage;
import contrail.model.facts.Topic;
import contrail.model.listing.Attribute;
import contrail.model.listing.Csv;
import contrail.model.listing.Listing;
import contrail.model.listing.RowOrdering;
import contrail.model.listing.Rows;
import contrail.model.listing.ValueType;
import contrail.model.table.EventRef;
import contrail.views.focus.Focus;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** Shows a listing. It sorts and filters in the background, copies rows, and saves as CSV. */
public final class ListingTable<T> extends BorderPane {
    private static final int MOST_COPIED_ROWS = 10_000;

    private final ViewContext context;
    private final Background.Latest job;
    private final TableView<T> table = new TableView<>();
    private final TextField filter = Controls.search("Filter rows");
    private final Label count = Controls.label("", "muted");
    private final Label placeholder = Controls.wrapped("", "muted", "placeholder-text");
    private final HBox footer;
    private Listing<T> listing = Listing.empty();
    private Consumer<T> onOpen = _ -> {};
    private String emptyText = "";
    private boolean replacing;

    public ListingTable(String name, ViewContext context, Background.Latest job) {
        this.context = context;
        this.job = job;
        setAccessibleText(name);
        setMinSize(0, 0);
        table.setAccessibleText(name);
        table.setPlaceholder(placeholder);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_NEXT_COLUMN);
        table.setSortPolicy(_ -> true);
        table.getSortOrder().subscribe(this::arrange);
        table.setContextMenu(
                new ContextMenu(Controls.item("Copy", this::copy), Controls.item("Save as CSV…", this::save)));
        table.setOnKeyPressed(event -> {
            if (event.isShortcutDown() && !event.isShiftDown() && event.getCode() == KeyCode.C) {
                copy();
            } else if (event.isShortcutDown() && event.getCode() == KeyCode.F) {
                filter.requestFocus();
            } else if (event.getCode() == KeyCode.ENTER) {
                open();
            }
        });
        table.setRowFactory(_ -> {
            TableRow<T> row = new TableRow<>();
            row.setOnMouseClicked(event -> {
                if (event.getClickCount() == 2 && !row.isEmpty()) {
                    open();
                }
            });
            return row;
        });
        filter.textProperty().subscribe((_, _) -> arrange());
        footer = Controls.styled(
                Controls.bar(
                        filter,
                        count,
                        Controls.spacer(),
                        Controls.button(Icon.COPY, "Copy the selected rows", this::copy),
                        Controls.button(Icon.SAVE, "Save as CSV", this::save)),
                "footer");
        setCenter(table);
        setBottom(footer);
    }

    public ListingTable<T> onSelect(Consumer<T> action) {
        table.getSelectionModel().selectedIndexProperty().subscribe((_, index) -> {
            if (index.intValue() >= 0 && index.intValue() < table.getItems().size()) {
                action.accept(table.getItems().get(index.intValue()));
            }
        });
        return this;
    }

    /** Opening a row, by a double click, Enter or the link, leads to its event. */
    public ListingTable<T> leadsTo(String link, Function<T, EventRef> event) {
        onOpen = row -> context.showInTimeline(event.apply(row));
        Hyperlink open = Controls.link(link, this::open);
        open.disableProperty()
                .bind(table.getSelectionModel().selectedIndexProperty().lessThan(0));
        footer.getChildren().add(3, open);
        return onSelect(row -> context.focus(new Focus.Event(event.apply(row))));
    }

    /** Without rows, says whether the topic was recorded. */
    public void show(Listing<T> shown, Topic topic) {
        Coverage coverage = context.recording().facts().coverage(topic);
        show(shown, coverage.recorded() ? "None in this selection." : "Not recorded. " + coverage.advice());
    }

    public void show(Listing<T> shown, String ifEmpty) {
        boolean sameColumns = shown.key().equals(listing.key())
                && shown.columns().size() == listing.columns().size();
        listing = shown;
        emptyText = ifEmpty;
        setRows(List.of());
        if (!sameColumns) {
            table.getColumns()
                    .setAll(IntStream.range(0, shown.shownColumns().size())
                            .mapToObj(this::column)
                            .toList());
        }
        arrange();
    }

    public void refresh() {
        table.refresh();
    }

    private TableColumn<T, String> column(int index) {
        Attribute<T> attribute = listing.shownColumns().get(index);
        TableColumn<T, String> column = new TableColumn<>(attribute.title());
        column.setUserData(index);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(
                index < listing.shownColumns().size()
                        ? listing.shownColumns()
                                .get(index)
                                .format(
                                        cell.getValue(),
                                        context.display().getValue().text())
                                .lines()
                                .findFirst()
                                .orElse("")
                        : ""));
        column.sortTypeProperty().subscribe((_, _) -> arrange());
        int longest = listing.rows().stream()
                .limit(30)
                .mapToInt(row -> attribute
                        .format(row, context.display().getValue().text())
                        .length())
                .max()
                .orElse(0);
        double scale = context.display().getValue().scale();
        column.setPrefWidth(scale
                * Math.clamp(Math.max(longest, attribute.title().length()) * 6.6 + 22, 56, 420));
        column.setMinWidth(Math.min(column.getPrefWidth(), scale * 104));
        if (attribute.type() != ValueType.TEXT) {
            column.getStyleClass().add("numeric");
        }
        return column;
    }

    private void arrange() {
        if (replacing) {
            return;
        }
        Listing<T> shown = listing;
        String text = filter.getText().strip();
        TextOptions options = context.display().getValue().text();
        TableColumn<T, ?> sorted = table.getSortOrder().stream()
                .filter(table.getColumns()::contains)
                .findFirst()
                .orElse(null);
        Attribute<T> by = sorted == null
                        || (int) sorted.getUserData() >= shown.shownColumns().size()
                ? null
                : shown.shownColumns().get((int) sorted.getUserData());
        boolean descending = sorted != null && sorted.getSortType() == TableColumn.SortType.DESCENDING;
        count.setText("Working…");
        job.start(() -> RowOrdering.arrange(shown, text, by, descending, options), rows -> {
            setRows(rows);
            placeholder.setText(shown.rows().isEmpty() ? emptyText : "No row matches the filter.");
            count.setText((text.isEmpty() ? "" : Units.count(rows.size()) + " of ")
                    + Units.count(shown.rows().size(), "row"));
        });
    }

    /** A table forgets its sort order when it gets new items, so that is put back. */
    private void setRows(List<T> rows) {
        List<TableColumn<T, ?>> order = List.copyOf(table.getSortOrder());
        replacing = true;
        table.getSelectionModel().clearSelection();
        table.setItems(FXCollections.observableList(Rows.of(rows.size(), rows::get)));
        table.getSortOrder().setAll(order);
        replacing = false;
    }

    private void open() {
        Optional.ofNullable(table.getSelectionModel().getSelectedItem()).ifPresent(onOpen);
    }

    private void copy() {
        TextOptions options = context.display().getValue().text();
        List<T> rows = table.getSelectionModel().isEmpty()
                ? table.getItems()
                : table.getSelectionModel().getSelectedItems();
        Controls.copy(Stream.concat(
                        Stream.of(listing.shownColumns().stream().map(Attribute::title)),
                        rows.stream()
                                .limit(MOST_COPIED_ROWS)
                                .map(row -> listing.shownColumns().stream().map(column -> column.format(row, options))))
                .map(cells -> cells.map(cell -> Csv.harmless(cell.replaceAll("\\s", " ")))
                        .collect(Collectors.joining("\t")))
                .collect(Collectors.joining("\n")));
    }

    private void save() {
        TextOptions options = context.display().getValue().text();
        Listing<T> shown = listing.withRows(table.getItems());
        context.host().save(shown.key().replaceAll("[^\\w.-]", "_") + ".csv", out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            Csv.write(shown, true, options, writer);
            writer.flush();
        });
    }
}
