package contrail.views.tools.details;

import contrail.views.draw.LineBreaks;
import contrail.views.kit.Controls;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.layout.Region;

/**
 * Makes labels wrap at spaces, and inside a long name only between its parts. The toolkit would cut such a name at any
 * letter. The breaks are only in what a label shows, so whatever is copied must come from the original text.
 *
 * @param width that of the whole pane, which unlike a label's own does not depend on the text
 */
record Wrapping(ReadOnlyDoubleProperty width) {
    /** The pane's padding and its scroll bar. */
    private static final double MARGINS = 32;
    /** The screen rounds the widths of letters, so a line is not filled to its very end. */
    private static final double FILLED_SHARE = 0.98;

    private static final double NARROWEST = 60;

    Label label(String text, String... classes) {
        return wrap(Controls.label(text, classes), 0);
    }

    /** The second argument is the room that other things take in the label's row, in multiples of the font's size. */
    <L extends Labeled> L wrap(L label, double emsBeside) {
        String text = label.getText();
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        label.setAccessibleText(text);
        label.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> broken(text, label.getFont(), emsBeside), width, label.fontProperty()));
        return label;
    }

    private String broken(String text, javafx.scene.text.Font font, double emsBeside) {
        if (width.get() == 0) {
            return text;
        }
        double room = (width.get() - MARGINS - emsBeside * font.getSize()) * FILLED_SHARE;
        boolean bold = font.getStyle().contains("Bold");
        return LineBreaks.insideLongWords(text, font.getSize(), bold, Math.max(NARROWEST, room));
    }
}
