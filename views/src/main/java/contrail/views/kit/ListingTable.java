package contrail.views.kit;

import contrail.icons.Icon;
import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Key;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Rows;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.schema.Attribute;
import contrail.model.schema.ComparedListing;
import contrail.model.schema.Listing;
import contrail.model.schema.RowOrdering;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/**
 * Shows a listing. It sorts and filters in the background, copies rows, and saves as CSV. The selected row stays
 * selected in the next listing that has a row with its key.
 */
public final class ListingTable<T> extends BorderPane {
    private static final int ROWS_ABOVE_KEPT_ROW = 2;
    private static final PseudoClass QUIET = PseudoClass.getPseudoClass("quiet");

    /** The rows in the order shown, and the position of the one to select, or -1. */
    private record Arranged<T>(List<T> rows, int selected) {}

    /** A listing with the words that go with it. */
    private record Content<T>(ComparedListing<T> compared, String figure, String ifEmpty) {}

    private final ViewContext context;
    private final Freshness freshness = new Freshness(this::clear);
    private final Background.Latest arranging;
    private final Background.Latest comparing;
    /** Its items are positions in {@link #rows}, because the cells of a hidden table keep their items alive. */
    private final TableView<Integer> table = new TableView<>();

    private final ListingColumns<T> columns;
    private final TextField filter = Controls.search("Filter rows");
    private final Label count = Controls.label("", "muted");
    private final Label placeholder = Controls.wrapped("", "muted", "placeholder-text");
    private final Button copyButton = Controls.button(Icon.COPY, "Copy the selected rows", this::copy);
    private final HBox footer;
    private final List<Consumer<T>> selectActions = new ArrayList<>();
    private Listing<T> listing = Listing.empty();
    private @Nullable Function<Scope, Listing<T>> listingOfScope;
    private Predicate<T> isOnlyInBaseline = _ -> false;
    /** What the compared columns hold. Empty without a baseline. */
    private String comparedFigure = "";

    /** The new snapshot's listing, while it is arranged behind the old rows. */
    private @Nullable Content<T> coming;

    private List<T> rows = List.of();
    private @Nullable Key selectedKey;
    private Consumer<T> openAction = _ -> {};
    private Predicate<T> isQuiet = _ -> false;
    private String emptyText = "";
    /** True while this class changes the table, so that its listeners do not take that for the user's doing. */
    private boolean replacing;

    ListingTable(String name, ViewContext context, Background.Latest job, Background.Latest comparingJob) {
        this.context = context;
        arranging = job;
        comparing = comparingJob;
        columns = new ListingColumns<>(table, context.display(), this::arrange);
        setAccessibleText(name);
        setMinSize(0, 0);
        table.setAccessibleText(name);
        table.setPlaceholder(placeholder);
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        table.getSelectionModel().selectedIndexProperty().subscribe((_, _) -> selectionChanged());
        table.setContextMenu(
                new ContextMenu(Controls.item("Copy", this::copy), Controls.item("Save as CSV…", this::save)));
        table.setOnKeyPressed(this::keyPressed);
        table.setRowFactory(_ -> rowThatOpens());
        filter.textProperty().subscribe((_, _) -> arrange());
        Button saveButton = Controls.button(Icon.SAVE, "Save as CSV", this::save);
        footer = Controls.styled(Controls.bar(filter, count, Controls.spacer(), copyButton, saveButton), "footer");
        setCenter(table);
        setBottom(footer);
    }

    /** The action runs when the user selects a row, and not when a selected row is found again. */
    public ListingTable<T> onSelect(Consumer<T> action) {
        selectActions.add(action);
        return this;
    }

    /** Opening a row, by a double click, Enter or the link, leads to its event. */
    public ListingTable<T> leadsTo(String link, Function<T, EventRef> event) {
        opens(link, row -> context.showInTimeline(event.apply(row)));
        return onSelect(row -> context.focus(new Focus.Event(event.apply(row))));
    }

    /** Greys the rows that matter little. Those that only the baseline has are grey anyway. */
    public void quietIf(Predicate<T> test) {
        isQuiet = test;
    }

    /** The action runs when a row is opened, by a double click, Enter or the link. */
    public ListingTable<T> opens(String link, Consumer<T> action) {
        openAction = action;
        Hyperlink open = Controls.link(link, this::open);
        open.disableProperty()
                .bind(table.getSelectionModel().selectedIndexProperty().lessThan(0));
        footer.getChildren().add(footer.getChildren().indexOf(copyButton), open);
        MenuItem item = Controls.item(link, this::open);
        item.disableProperty().bind(open.disableProperty());
        item.visibleProperty().bind(open.visibleProperty());
        table.getContextMenu().getItems().addFirst(item);
        return this;
    }

    /**
     * While there is a baseline, the table lists both sides with this function, off the FX thread, in place of the
     * listing that it is shown. Its view must call {@link View#followBaseline}.
     */
    public void comparesBy(@Nullable Function<Scope, Listing<T>> maker) {
        listingOfScope = maker;
    }

    /** Puts items about the selected row before the table's own in its context menu. */
    public void offerMenu(Function<T, List<MenuItem>> itemsForRow) {
        ContextMenu menu = table.getContextMenu();
        List<MenuItem> own = List.copyOf(menu.getItems());
        MenuRequests.onRows(
                table,
                where -> freshness.whenCurrent(() -> {
                    menu.hide();
                    menu.getItems().clear();
                    selectedRow().ifPresent(row -> {
                        menu.getItems().addAll(itemsForRow.apply(row));
                        menu.getItems().add(new SeparatorMenuItem());
                    });
                    menu.getItems().addAll(own);
                    menu.show(getScene().getWindow(), where.getX(), where.getY());
                }));
    }

    /** For a table that may have more columns than fit. They keep their widths. */
    public void scrollSideways() {
        table.setColumnResizePolicy(TableView.UNCONSTRAINED_RESIZE_POLICY);
    }

    /** Hides the link of {@link #opens} while the rows lead nowhere. */
    public void offerOpening(boolean isOffered) {
        footer.getChildren().stream().filter(Hyperlink.class::isInstance).forEach(link -> link.setVisible(isOffered));
    }

    /** Takes the rows off the screen at once, also those of an earlier snapshot, and says why. No row stays selected. */
    public void showNothing(String reason) {
        selectedKey = null;
        freshness.drop();
        adopt(new Content<>(new ComparedListing<>(Listing.empty(), "", _ -> false), "", reason));
        placeholder.setText(reason);
    }

    /** For a table that its view's search narrows. */
    public void hideFilter() {
        footer.getChildren().remove(filter);
    }

    /** Selects the row with this key and scrolls to it, now or in the next listing. No action runs. */
    public void select(Key key) {
        if (!key.equals(selectedKey)) {
            selectedKey = key;
            setRows(List.of(), -1);
            arrange();
        }
    }

    /** Without rows, says whether the topic was recorded. */
    public void show(Listing<T> shown, Topic topic) {
        Coverage coverage = context.recording().facts().coverage(topic);
        show(shown, coverage.recorded() ? "None in this selection." : "Not recorded. " + coverage.advice());
    }

    public void show(Listing<T> shown, String ifEmpty) {
        ComparedScopes compared = context.compared();
        Function<Scope, Listing<T>> maker = listingOfScope;
        if (compared == null || maker == null) {
            present(new ComparedListing<>(shown, "", _ -> false), "", ifEmpty);
            return;
        }
        comparing.start(
                () -> compared.listing(maker), both -> present(both, both.figure() + " " + compared.per(), ifEmpty));
    }

    private void present(ComparedListing<T> compared, String figure, String ifEmpty) {
        Content<T> content = new Content<>(compared, figure, ifEmpty);
        if (freshness.isOutdated()) {
            coming = content;
        } else {
            setRows(List.of(), -1);
            adopt(content);
        }
        arrange();
    }

    private void adopt(Content<T> content) {
        listing = content.compared.listing();
        isOnlyInBaseline = content.compared.isOnlyInBaseline();
        comparedFigure = content.figure;
        emptyText = content.ifEmpty;
        replacing = true;
        columns.adopt(listing, position -> position < rows.size() ? rows.get(position) : null);
        replacing = false;
    }

    /** The rows as they are shown: filtered and sorted. */
    public List<T> rows() {
        return freshness.isOutdated() ? List.of() : rows;
    }

    public Optional<T> selectedRow() {
        return freshness.isOutdated() ? Optional.empty() : markedRow();
    }

    /** It may be of an earlier snapshot. */
    private Optional<T> markedRow() {
        int position = table.getSelectionModel().getSelectedIndex();
        return position >= 0 && position < rows.size() ? Optional.of(rows.get(position)) : Optional.empty();
    }

    void refresh() {
        table.refresh();
    }

    Freshness freshness() {
        return freshness;
    }

    /** The rows stay on the screen. */
    void stopWork() {
        arranging.cancel();
        comparing.cancel();
        coming = null;
    }

    /** Lets go of the listing. The columns, their order, the filter and the key of the selected row stay. */
    private void clear() {
        stopWork();
        isOnlyInBaseline = _ -> false;
        listing = Listing.empty();
        emptyText = "";
        columns.release();
        setRows(List.of(), -1);
        placeholder.setText("");
        count.setText("");
    }

    private TableRow<Integer> rowThatOpens() {
        TableRow<Integer> row = new TableRow<>() {
            @Override
            protected void updateItem(@Nullable Integer position, boolean empty) {
                super.updateItem(position, empty);
                pseudoClassStateChanged(
                        QUIET,
                        position != null
                                && position < rows.size()
                                && isQuiet.or(isOnlyInBaseline).test(rows.get(position)));
            }
        };
        row.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2 && !row.isEmpty()) {
                open();
            }
        });
        return row;
    }

    private void keyPressed(KeyEvent event) {
        if (event.isShortcutDown() && !event.isShiftDown() && event.getCode() == KeyCode.C) {
            copy();
        } else if (event.isShortcutDown() && event.getCode() == KeyCode.F) {
            filter.requestFocus();
        } else if (event.getCode() == KeyCode.ENTER) {
            open();
        }
    }

    private void selectionChanged() {
        if (!replacing) {
            selectedKey = markedRow().map(listing.rowKey()).orElse(null);
            freshness.whenCurrent(() -> selectedRow()
                    .filter(isOnlyInBaseline.negate())
                    .ifPresent(row -> selectActions.forEach(action -> action.accept(row))));
        }
    }

    private void arrange() {
        if (replacing) {
            return;
        }
        Content<T> next = coming;
        Listing<T> shown = next == null ? listing : next.compared.listing();
        String text = filter.getText().strip();
        TextOptions options = context.text();
        Attribute<T> sortedBy = columns.sortedBy(shown);
        boolean descending = columns.isDescending();
        Key wanted = selectedKey;
        if (!freshness.isOutdated()) {
            count.setText("Working…");
        }
        arranging.start(
                () -> {
                    List<T> arranged = RowOrdering.arrange(shown, text, sortedBy, descending, options);
                    return new Arranged<>(arranged, positionOf(wanted, arranged, shown.rowKey()));
                },
                arranged -> {
                    if (!Objects.equals(wanted, selectedKey)) {
                        // The user has selected another row meanwhile.
                        arrange();
                    } else if (next == null) {
                        showArranged(arranged, !text.isEmpty());
                    } else {
                        coming = null;
                        adopt(next);
                        showArranged(arranged, !text.isEmpty());
                        freshness.renew();
                    }
                });
    }

    private static <T> int positionOf(@Nullable Key wanted, List<T> rows, Function<T, Key> rowKey) {
        if (wanted == null) {
            return -1;
        }
        for (int position = 0; position < rows.size(); position++) {
            Cancellation.check();
            if (wanted.equals(rowKey.apply(rows.get(position)))) {
                return position;
            }
        }
        return -1;
    }

    private void showArranged(Arranged<T> arranged, boolean filtered) {
        // Who sorts wants to see the top, so only a table that was empty scrolls to its selected row.
        boolean scroll = rows.isEmpty() && arranged.selected >= 0;
        setRows(arranged.rows, arranged.selected);
        if (scroll) {
            table.scrollTo(Math.max(0, arranged.selected - ROWS_ABOVE_KEPT_ROW));
        }
        placeholder.setText(listing.rows().isEmpty() ? emptyText : "No row matches the filter.");
        String total = Units.count(listing.rows().size(), "row");
        String counted = filtered ? Units.count(rows.size()) + " of " + total : total;
        count.setText(comparedFigure.isEmpty() ? counted : comparedFigure + " · " + counted);
    }

    /** A table forgets its sort order when it gets new items, so that is put back. */
    private void setRows(List<T> newRows, int selected) {
        List<TableColumn<Integer, ?>> order = List.copyOf(table.getSortOrder());
        replacing = true;
        table.getSelectionModel().clearSelection();
        rows = newRows;
        table.setItems(FXCollections.observableList(Rows.of(rows.size(), position -> position)));
        table.getSortOrder().setAll(order);
        table.getSelectionModel().clearSelection();
        if (selected >= 0) {
            table.getSelectionModel().select(selected);
        }
        // The positions may be the same as before, so the cells cannot tell that their rows have changed.
        table.refresh();
        replacing = false;
    }

    private void open() {
        freshness.whenCurrent(
                () -> selectedRow().filter(isOnlyInBaseline.negate()).ifPresent(openAction));
    }

    /** Copies the selected rows, or all if none is selected. */
    private void copy() {
        List<T> shownRows = rows;
        List<Integer> selected = table.getSelectionModel().getSelectedIndices().stream()
                .limit(ListingText.MOST_COPIED_ROWS)
                .toList();
        Listing<T> copied = listing.withRows(
                selected.isEmpty() ? shownRows : Rows.of(selected.size(), i -> shownRows.get(selected.get(i))));
        TextOptions options = context.text();
        context.background().latest("").start(() -> ListingText.tabSeparated(copied, options), Controls::copy);
    }

    private void save() {
        TextOptions options = context.text();
        Listing<T> shown = listing.withRows(rows);
        context.host().save(ListingText.csvFileName(shown), out -> ListingText.writeCsv(shown, options, out));
    }
}
