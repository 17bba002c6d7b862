package contrail.app.commands;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;

/** Gives each item of a menu a letter of its own, by which the keyboard chooses it. */
final class Mnemonics {
    private Mnemonics() {}

    /** The first letter of a word is preferred to any other. */
    static void assign(Menu menu) {
        Set<Character> taken = new HashSet<>();
        for (MenuItem item : menu.getItems()) {
            String text = requireNonNullElse(item.getText(), "");
            IntStream wordStarts = IntStream.range(0, text.length()).filter(i -> i == 0 || text.charAt(i - 1) == ' ');
            IntStream.concat(wordStarts, IntStream.range(0, text.length()))
                    .filter(i -> Character.isLetter(text.charAt(i))
                            && !taken.contains(Character.toLowerCase(text.charAt(i))))
                    .findFirst()
                    .ifPresent(i -> {
                        taken.add(Character.toLowerCase(text.charAt(i)));
                        item.textProperty().unbind();
                        item.setText(text.substring(0, i) + "_" + text.substring(i));
                    });
            if (item instanceof Menu submenu) {
                assign(submenu);
            }
        }
    }
}
