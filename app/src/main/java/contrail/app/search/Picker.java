package contrail.app.search;

import contrail.app.shell.Appearance;
import contrail.views.kit.Background;
import java.util.List;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Scene;
import javafx.stage.Window;
import javafx.util.Subscription;
import org.controlsfx.control.PopOver;

/** Shows a search field over a list of choices, in a pop-over near the top of the window. */
public final class Picker {
    private static final double DISTANCE_FROM_TOP = 80;

    private final Window owner;
    private final Appearance appearance;
    private final Background background;
    private Runnable closeCurrent = () -> {};

    public Picker(Window owner, Appearance appearance, Background background) {
        this.owner = owner;
        this.appearance = appearance;
        this.background = background;
    }

    /** Lets the user pick from a fixed list by typing. */
    public void show(String prompt, List<Choice> choices) {
        show(prompt, query -> Choice.best(choices.stream(), query, choices.size()));
    }

    /** The search gets what was typed, off the FX thread. */
    void show(String prompt, Function<String, List<Choice>> search) {
        closeCurrent.run();
        PopOver popOver = new PopOver();
        Background.Latest job = background.latest("");
        ChoiceList choices = new ChoiceList(prompt, search, job, popOver::hide);
        popOver.setContentNode(choices.root());
        popOver.setAnimated(false);
        popOver.setDetachable(false);
        popOver.setArrowSize(0);
        popOver.setCornerRadius(0);
        popOver.setArrowLocation(PopOver.ArrowLocation.TOP_CENTER);
        popOver.getRoot().getStylesheets().setAll(Appearance.styleSheet());
        Subscription dressed = appearance.dress(choices.root());
        popOver.setOnHidden(_ -> {
            job.cancel();
            dressed.unsubscribe();
            closeCurrent = () -> {};
        });
        closeCurrent = popOver::hide;
        Scene scene = owner.getScene();
        Point2D top = scene.getRoot().localToScreen(scene.getWidth() / 2, DISTANCE_FROM_TOP);
        popOver.show(owner, top.getX(), top.getY());
        choices.requestFocus();
    }
}
