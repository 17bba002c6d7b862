package contrail.views.kit;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Desk;
import contrail.fixtures.Easel;
import contrail.fixtures.Incident;
import contrail.model.data.Key;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ListingTableTest {
    private record Fruit(String name, long count) {}

    private static final Fruit APPLE = new Fruit("apple", 3);
    private static final Fruit FIG = new Fruit("fig", 1);
    private static final Fruit PEAR = new Fruit("pear", 2);

    private final List<Fruit> selected = new ArrayList<>();
    private final Easel easel = new Easel(Incident.recording());
    private final ListingTable<Fruit> table = easel.put(Holder::new).table.onSelect(selected::add);
    private final TableView<?> cells = easel.find(TableView.class, ".table-view");

    private static final class Holder extends View {
        final ListingTable<Fruit> table = table("Fruit");

        Holder(ViewContext context) {
            super(context);
            root().setCenter(table);
        }
    }

    ListingTableTest() throws TimeoutException {}

    @Test
    void theSelectedRowIsFoundAgainByItsKeyWithoutASecondAction() {
        show(APPLE, FIG, PEAR);
        easel.run(() -> cells.getSelectionModel().select(1));
        show(PEAR, APPLE, new Fruit("fig", 9));
        assertThat(table.selectedRow()).contains(new Fruit("fig", 9));
        show(PEAR, APPLE);
        assertThat(table.selectedRow()).isEmpty();
        assertThat(selected).containsExactly(FIG);
    }

    @Test
    void aSwapEmptiesTheTableAndKeepsItsOrderAndSelection() {
        show(APPLE, FIG, PEAR);
        easel.run(() -> cells.getSelectionModel().select(0));
        easel.run(() -> sortByLastColumn(cells));
        easel.swap(Incident.later());
        assertThat(table.rows()).isEmpty();
        show(APPLE, FIG, PEAR);
        assertThat(table.rows()).containsExactly(FIG, PEAR, APPLE);
        assertThat(table.selectedRow()).contains(APPLE);
    }

    @Test
    void theCellsShowANewListingOfTheSameLength() {
        show(APPLE);
        show(FIG);
        assertThat(easel.texts(".table-cell")).contains("fig").doesNotContain("apple");
    }

    @Test
    void whatIsFilteredIsCountedAndSaved() {
        show(APPLE, FIG, PEAR);
        TextField filter = easel.find(TextField.class, ".text-field");
        easel.run(() -> filter.setText("p"));
        assertThat(easel.texts(".label")).contains("2 of 3 rows");
        easel.run(() -> cells.getContextMenu().getItems().getLast().fire());
        assertThat(easel.requests()).containsExactly("save all_fruit.csv");
        assertThat(easel.savedText().lines()).containsExactly("name,count", "apple,3", "pear,2");
    }

    @Test
    void copyTakesTheSelectedRowsOrElseAll() {
        show(APPLE, new Fruit("two\tparts", 1));
        assertThat(copied()).isEqualTo("Name\tCount\napple\t3\ntwo parts\t1");
        easel.run(() -> cells.getSelectionModel().select(0));
        assertThat(copied()).isEqualTo("Name\tCount\napple\t3");
    }

    @Test
    void columnsThatComeBeforeTheFirstLayoutFillTheTable() {
        easel.put(context -> {
            Holder early = new Holder(context);
            early.table.show(listing(APPLE, FIG), "No fruit.");
            return early;
        });
        TableView<?> view = easel.find(TableView.class, ".table-view");
        double filled = view.getColumns().stream()
                .mapToDouble(column -> column.getWidth())
                .sum();
        assertThat(filled).isBetween(view.getWidth() - 20, view.getWidth());
    }

    private String copied() {
        easel.run(() -> cells.getContextMenu().getItems().getFirst().fire());
        return Desk.ask(() -> Clipboard.getSystemClipboard().getString());
    }

    private static <S> void sortByLastColumn(TableView<S> view) {
        view.getSortOrder().add(view.getColumns().getLast());
    }

    private void show(Fruit... fruit) {
        easel.run(() -> table.show(listing(fruit), "No fruit."));
    }

    private static Listing<Fruit> listing(Fruit... fruit) {
        return Listing.of("all fruit", "Fruit", List.of(fruit), row -> Key.named(row.name))
                .with("name", "Name", ValueType.TEXT, Fruit::name)
                .with("count", "Count", ValueType.COUNT, Fruit::count);
    }
}
