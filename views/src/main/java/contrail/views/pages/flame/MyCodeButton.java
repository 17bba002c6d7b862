package contrail.views.pages.flame;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.model.topics.stacks.PackageWeights;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import org.controlsfx.control.PopOver;
import org.jspecify.annotations.Nullable;

/** A button that names the user's own packages, with a pop-over in which to change them. */
final class MyCodeButton extends View {
    private static final int MOST_PACKAGES = 200;

    /** What the pop-over offers. */
    private record Offer(MyCode guess, List<PackageWeights.Root> roots) {}

    private final Button button = Controls.styled(new Button("My code"), "my-code-button");
    private final Background.Latest guessing = job("");
    private final ObjectProperty<@Nullable MyCode> chosen;
    private @Nullable Offer offer;

    MyCodeButton(ViewContext context) {
        super(context);
        chosen = context.session().myCode();
        button.setId("my-code");
        button.setMnemonicParsing(false);
        button.setGraphic(Controls.styled(new Region(), "my-code-swatch"));
        button.setOnAction(_ -> showPopOver());
        root().setCenter(button);
        root().setMinWidth(Region.USE_COMPUTED_SIZE);
        follow(this::guess);
        follow(this::label, chosen, context.display());
    }

    @Override
    protected void forget() {
        offer = null;
    }

    private void guess() {
        Recording recording = context().recording();
        guessing.start(
                () -> new Offer(
                        MyCodeGuess.of(recording).code(),
                        PackageWeights.of(recording).roots()),
                found -> {
                    offer = found;
                    label();
                });
    }

    private void label() {
        if (offer != null) {
            MyCode current = requireNonNullElse(chosen.get(), offer.guess);
            String names = current.isEmpty() ? "none" : context().text().shown(current.text());
            button.setText(names);
            button.setAccessibleText("My code: " + names);
            String source = chosen.get() == null ? ", inferred from the main class and the stacks." : ", as you chose.";
            button.setTooltip(new Tooltip(button.getAccessibleText() + source + " Click to change it."));
        }
    }

    private void showPopOver() {
        if (offer == null) {
            return;
        }
        List<PackageWeights.Root> roots =
                offer.roots.stream().limit(MOST_PACKAGES).toList();
        MyCodeEditor editor =
                new MyCodeEditor(chosen, offer.guess, roots, context().text());
        // A pop-over is a window of its own, which takes its look from this one.
        Parent window = button.getScene().getRoot();
        editor.root().getStyleClass().add(window.getStyleClass().contains("dark") ? "dark" : "light");
        editor.root().setStyle(window.getStyle());
        PopOver popOver = new PopOver(editor.root());
        popOver.getRoot().getStylesheets().setAll(window.getStylesheets());
        popOver.setAnimated(false);
        popOver.setDetachable(false);
        popOver.setArrowSize(0);
        popOver.setCornerRadius(0);
        popOver.setArrowLocation(PopOver.ArrowLocation.TOP_CENTER);
        popOver.setOnHiding(_ -> editor.applyTyped());
        popOver.show(button, -2);
    }
}
