package contrail.views.pages.query;

import contrail.views.kit.Controls;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/** Completes the word before the caret on Ctrl+Space, with the columns of the query's tables, a table or a keyword. */
final class Completion {
    private static final int MOST_OFFERS = 15;
    private static final Pattern WORD_AT_END = Pattern.compile("(\"[\\w.]*|\\w*)$");
    private static final int LONGEST_WORD = 200;

    private final CodeArea text;
    private Schema schema = Schema.EMPTY;

    Completion(CodeArea text) {
        this.text = text;
        text.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.SPACE && event.isControlDown()) {
                complete();
                event.consume();
            }
        });
    }

    void use(Schema known) {
        schema = known;
    }

    /** What may stand for the start of a word. An event type is also found by its name without the package. */
    static List<String> offers(Schema schema, String query, String start) {
        String wanted = start.replace("\"", "").toLowerCase(Locale.ROOT);
        String lowerCase = query.toLowerCase(Locale.ROOT);
        List<Schema.Entry> tables = Stream.concat(schema.derived().stream(), schema.events().stream())
                .toList();
        Stream<Schema.Entry> columns = tables.stream()
                .filter(table -> lowerCase.contains(table.name().toLowerCase(Locale.ROOT)))
                .flatMap(table -> table.columns().stream());
        Stream<String> names = Stream.concat(columns, tables.stream())
                .filter(entry -> ("." + entry.name().toLowerCase(Locale.ROOT)).contains("." + wanted))
                .map(entry -> start.startsWith("\"") || needsQuotes(entry.name()) ? entry.quoted() : entry.name());
        Stream<String> keywords =
                SqlColours.KEYWORDS.stream().filter(word -> word.regionMatches(true, 0, start, 0, start.length()));
        return Stream.concat(names, keywords).distinct().limit(MOST_OFFERS).toList();
    }

    private static boolean needsQuotes(String name) {
        return !name.matches("\\w+") || SqlColours.KEYWORDS.contains(name.toUpperCase(Locale.ROOT));
    }

    private void complete() {
        int caret = text.getCaretPosition();
        Matcher word = WORD_AT_END.matcher(text.getText(Math.max(0, caret - LONGEST_WORD), caret));
        String start = word.find() ? word.group() : "";
        Consumer<String> take = offer -> text.replaceText(caret - start.length(), caret, offer);
        List<String> offers = offers(schema, text.getText(), start);
        if (offers.size() == 1) {
            take.accept(offers.getFirst());
            return;
        }
        ContextMenu menu = new ContextMenu();
        offers.forEach(offer -> menu.getItems().add(Controls.item(offer, () -> take.accept(offer))));
        text.getCaretBounds()
                .ifPresent(bounds -> menu.show(text.getScene().getWindow(), bounds.getMinX(), bounds.getMaxY()));
    }
}
