package contrail.views.pages.query;

import contrail.model.export.sql.QueryExamples;
import contrail.views.kit.Controls;
import contrail.views.kit.QueryHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.Region;

/** The two menus that fill the editor. Each action is given the chosen query. */
final class QueryMenus {
    private static final int LONGEST_LABEL = 90;

    private QueryMenus() {}

    static MenuButton examples(Consumer<String> action) {
        MenuButton menu = menu("Examples", "query-examples");
        QueryExamples.all()
                .forEach(example ->
                        menu.getItems().add(Controls.item(example.title(), () -> action.accept(example.sql()))));
        return menu;
    }

    static MenuButton history(QueryHistory history, Consumer<String> action) {
        MenuButton menu = menu("History", "query-history");
        // A menu without items would not open.
        menu.getItems().add(new MenuItem());
        menu.setOnShowing(_ -> menu.getItems().setAll(historyItems(history, action)));
        return menu;
    }

    private static List<MenuItem> historyItems(QueryHistory history, Consumer<String> action) {
        List<MenuItem> items = new ArrayList<>();
        history.queries().forEach(query -> items.add(Controls.item(inOneLine(query), () -> action.accept(query))));
        if (items.isEmpty()) {
            MenuItem none = new MenuItem("No query has been run yet");
            none.setDisable(true);
            return List.of(none);
        }
        items.add(new SeparatorMenuItem());
        items.add(Controls.item("Clear the History", history::clear));
        return items;
    }

    /** Queries often differ only near their end, so it is the middle that is left out. */
    private static String inOneLine(String query) {
        String line = query.replaceAll("\\s+", " ");
        if (line.length() <= LONGEST_LABEL) {
            return line;
        }
        return line.substring(0, LONGEST_LABEL / 2) + " … " + line.substring(line.length() - LONGEST_LABEL / 2);
    }

    private static MenuButton menu(String text, String id) {
        MenuButton menu = Controls.styled(new MenuButton(text), "flat");
        menu.setId(id);
        menu.setMinWidth(Region.USE_PREF_SIZE);
        return menu;
    }
}
