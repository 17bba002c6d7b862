package contrail.views.kit;

import contrail.model.schema.Attribute;
import contrail.model.schema.ComparedListing;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import contrail.views.draw.DisplayOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;

/** The columns of a {@link ListingTable}. They keep their widths and order while listings of one kind follow each other. */
final class ListingColumns<T> {
    private static final int MEASURED_ROWS = 30;
    private static final double CHARACTER_WIDTH = 6.6;
    private static final double PADDING = 22;
    private static final double NARROWEST = 56;
    private static final double WIDEST = 420;
    private static final double SCROLL_BAR_WIDTH = 10;

    /** The table adds these up to share out its room, so the sum must be finite. */
    private static final double NO_LIMIT = 10_000;

    /** A narrow table squeezes no column of names below this. It scrolls sideways instead. */
    private static final double READABLE = 150;

    /** Likewise in a comparison, whose figures must stay in sight. */
    private static final double SQUEEZED = 104;

    /** The width that a comparison keeps for its names and figures. Each further column needs {@link #SQUEEZED} more. */
    private static final double COMPARISON_WIDTH = 540;

    private final TableView<Integer> table;
    private final ObservableValue<DisplayOptions> display;
    private final Runnable onSort;
    /** In the listing's order. The user may have moved them in the table. */
    private final List<TableColumn<Integer, String>> columns = new ArrayList<>();

    private String listingKey = "";
    private List<Attribute<T>> attributes = List.of();
    private IntFunction<@Nullable T> rowAt = _ -> null;

    ListingColumns(TableView<Integer> table, ObservableValue<DisplayOptions> display, Runnable onSort) {
        this.table = table;
        this.display = display;
        this.onSort = onSort;
        table.widthProperty().subscribe(_ -> fitOrScroll());
        // The rows are sorted in the background, and never by the table.
        table.setSortPolicy(_ -> true);
        table.getSortOrder().subscribe(onSort);
    }

    /** Takes the cells from this listing's columns and from the row at each position. */
    void adopt(Listing<T> listing, IntFunction<@Nullable T> rows) {
        attributes = listing.shownColumns();
        rowAt = rows;
        if (suit(listing)) {
            return;
        }
        listingKey = listing.key();
        columns.clear();
        for (int index = 0; index < attributes.size(); index++) {
            columns.add(column(index, listing));
        }
        hideLesserColumnsWhileNarrow(listing);
        table.getColumns().setAll(columns);
        fitOrScroll();
    }

    private void fitOrScroll() {
        double least = columns.stream()
                .filter(TableColumn::isVisible)
                .mapToDouble(TableColumn::getMinWidth)
                .sum();
        boolean fits = table.getWidth() == 0 || least + SCROLL_BAR_WIDTH <= table.getWidth();
        // Before the table scrolls, its columns give up what they can.
        columns.forEach(column -> column.setMaxWidth(fits ? NO_LIMIT : column.getMinWidth()));
        columns.forEach(column -> column.setMaxWidth(NO_LIMIT));

        table.setColumnResizePolicy(
                fits ? TableView.CONSTRAINED_RESIZE_POLICY_FLEX_NEXT_COLUMN : TableView.UNCONSTRAINED_RESIZE_POLICY);
    }

    private static boolean isComparison(Listing<?> listing) {
        return listing.key().endsWith(ComparedListing.KEY_SUFFIX);
    }

    /** A comparison's names and figures must stay readable, so what follows them gives way. */
    private void hideLesserColumnsWhileNarrow(Listing<T> listing) {

        int lastNeeded = attributes.stream().map(Attribute::key).toList().indexOf(ComparedListing.CHANGE);
        if (isComparison(listing)) {
            for (int index = lastNeeded + 1; index < columns.size(); index++) {
                double needed = COMPARISON_WIDTH + (index - lastNeeded) * SQUEEZED;
                columns.get(index)
                        .visibleProperty()
                        .bind(table.widthProperty()
                                .greaterThan(needed * display.getValue().scale()));
            }
        }
    }

    /** Lets go of the attributes, which may hold a recording. */
    void release() {
        attributes = List.of();
    }

    /** Null also for a listing that will get other columns. */
    @Nullable
    Attribute<T> sortedBy(Listing<T> listing) {
        int index = sortedColumn().map(columns::indexOf).orElse(-1);
        return index >= 0 && suit(listing) ? listing.shownColumns().get(index) : null;
    }

    private boolean suit(Listing<T> listing) {
        List<String> titles =
                listing.shownColumns().stream().map(Attribute::title).toList();
        return listing.key().equals(listingKey)
                && titles.equals(columns.stream().map(TableColumn::getText).toList());
    }

    boolean isDescending() {
        return sortedColumn()
                .filter(column -> column.getSortType() == TableColumn.SortType.DESCENDING)
                .isPresent();
    }

    private Optional<TableColumn<Integer, ?>> sortedColumn() {
        return table.getSortOrder().stream().filter(columns::contains).findFirst();
    }

    private TableColumn<Integer, String> column(int index, Listing<T> listing) {
        Attribute<T> attribute = attributes.get(index);
        TableColumn<Integer, String> column = new TableColumn<>(attribute.title());
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(cellText(cell.getValue(), index)));
        column.sortTypeProperty().subscribe((_, _) -> onSort.run());
        double scale = display.getValue().scale();
        column.setPrefWidth(scale * fittingWidth(attribute, listing.rows()));
        double least = isComparison(listing) ? SQUEEZED : READABLE;
        column.setMinWidth(Math.min(column.getPrefWidth(), scale * least));
        if (attribute.type() != ValueType.TEXT) {
            column.getStyleClass().add("numeric");
        }
        return column;
    }

    private double fittingWidth(Attribute<T> attribute, List<T> rows) {
        int longest = attribute.title().length();
        for (T row : rows.subList(0, Math.min(rows.size(), MEASURED_ROWS))) {
            longest = Math.max(
                    longest, attribute.format(row, display.getValue().text()).length());
        }
        return Math.clamp(longest * CHARACTER_WIDTH + PADDING, NARROWEST, WIDEST);
    }

    /** The first line of the value. A cell of a listing that has just been replaced is empty. */
    private String cellText(int position, int index) {
        T row = rowAt.apply(position);
        if (row == null || index >= attributes.size()) {
            return "";
        }
        return attributes
                .get(index)
                .format(row, display.getValue().text())
                .lines()
                .findFirst()
                .orElse("");
    }
}
