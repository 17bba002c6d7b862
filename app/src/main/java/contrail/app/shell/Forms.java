package contrail.app.shell;

import contrail.views.draw.DisplayOptions;
import javafx.stage.Window;

/** Makes forms that belong to the window and follow its theme. */
public record Forms(Window owner, Appearance appearance) {

    /** The introduction may be empty. */
    public Form create(String title, String introduction) {
        return new Form(owner, appearance, title, introduction);
    }

    /** How a form should write times and how large its text is. */
    public DisplayOptions display() {
        return appearance.display().get();
    }
}
