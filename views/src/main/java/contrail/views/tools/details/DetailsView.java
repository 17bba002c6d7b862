package contrail.views.tools.details;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.Units;
import contrail.views.draw.CanvasSurface;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.stream.Collectors;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows the explanation of the focus, or of the selection if nothing has the focus. */
public final class DetailsView extends View {
    private static final int MOST_LINES = 300;

    private final VBox content = Controls.styled(new VBox(), "details");

    public DetailsView(ViewContext context) {
        super(context);
        content.setId("details");
        root().setCenter(Controls.scrolling(content));
        Background.Latest job = job("");
        follow(
                () -> {
                    Scope scope = context.scope();
                    Focus focus = selection().focus().get();
                    DisplayOptions display = context.display().getValue();
                    job.start(
                            () -> Explanation.of(scope, focus, display, context.host()::source),
                            parts -> content.getChildren()
                                    .setAll(parts.stream()
                                            .filter(part -> !(part instanceof Part.Lines lines
                                                    && lines.shown().isEmpty()))
                                            .map(this::node)
                                            .toList()));
                },
                selection().scope(),
                selection().focus(),
                context.display());
    }

    @Override
    protected void forget() {
        content.getChildren().clear();
    }

    private Node node(Part part) {
        return switch (part) {
            case Part.Title(String text) -> Controls.wrapped(text, "headline");
            case Part.Heading(String text) -> Controls.wrapped(text, "section");
            case Part.Sentence(String text) -> Controls.wrapped(text);
            case Part.Pair pair -> pair(pair);
            case Part.Share share -> share(share);
            case Part.Lines lines -> lines(lines);
        };
    }

    private Node pair(Part.Pair pair) {
        Focus target = pair.target();
        Labeled value = target == null
                ? Controls.wrapped(pair.value())
                : Controls.link(pair.value(), () -> context().focus(target));
        value.setWrapText(true);
        value.setMinHeight(Region.USE_PREF_SIZE);
        value.setContextMenu(new ContextMenu(Controls.item("Copy", () -> Controls.copy(pair.value()))));
        return new HBox(6, Controls.wrapped(pair.name(), "muted", "key"), new VBox(value));
    }

    private Node share(Part.Share share) {
        Label amount = Controls.label(Units.duration(share.nanos()), "muted");
        amount.setMinWidth(Region.USE_PREF_SIZE);
        Label name = Controls.label(share.name());
        name.setTooltip(new Tooltip(share.name()));
        Region bar = new Region();
        bar.setMinHeight(4);
        Palette palette = context().display().getValue().palette();
        bar.setBackground(javafx.scene.layout.Background.fill(CanvasSurface.colour(
                share.state() == ThreadState.UNKNOWN ? palette.border() : palette.state(share.state()))));
        VBox row = new VBox(2, new HBox(6, name, Controls.spacer(), amount), bar);
        bar.maxWidthProperty()
                .bind(row.widthProperty()
                        .multiply(share.nanos() / (double) Math.max(1, share.totalNanos()))
                        .add(1));
        return row;
    }

    private Node lines(Part.Lines lines) {
        Label text = Controls.label(
                lines.shown().stream()
                        .limit(MOST_LINES)
                        .collect(Collectors.joining(
                                "\n", "", lines.shown().size() > MOST_LINES ? "\n… copy for all" : "")),
                "code");
        text.setMinSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        text.setPadding(new Insets(0, 0, 12, 0));
        ScrollPane sideways = new ScrollPane(text);
        sideways.setFitToHeight(true);
        sideways.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        sideways.setMinHeight(Region.USE_PREF_SIZE);
        Button copy = Controls.button(Icon.COPY, "Copy " + lines.heading(), () -> Controls.copy(lines.copied()));
        Label heading = Controls.wrapped(lines.heading(), "tool-title");
        BorderPane.setAlignment(heading, Pos.CENTER_LEFT);
        return new VBox(new BorderPane(heading, null, copy, null, null), sideways);
    }
}
