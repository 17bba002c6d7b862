package contrail.views.tools.details;

import static java.util.Objects.requireNonNull;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.views.draw.CanvasSurface;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.LineBreaks;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Block;
import contrail.views.kit.Controls;
import contrail.views.kit.Freshness;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.pages.Pages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows the explanation of the focus, or of the page's own subject if nothing has the focus. */
public final class DetailsView extends View {
    private static final int MOST_LINES = 300;
    /** The room that the name of a pair takes beside its value, and the amount of a share beside its name. */
    private static final double KEY_EMS = 6.7;

    private static final double AMOUNT_EMS = 5.5;
    private static final double BUTTON_EMS = 2.5;
    /** The pane's padding and its scroll bar. */
    private static final double MARGINS = 32;
    /** The screen rounds the widths of letters, so a line is not filled to its very end. */
    private static final double FILLED_SHARE = 0.98;

    private static final double NARROWEST = 60;

    private record Explained(List<Block> parts, MyCode myCode) {}

    private final VBox content = Controls.styled(new VBox(), "details");

    private final Background.Latest explaining = job("");
    private final Freshness freshness = freshness(this::clear);
    private Explained shown = new Explained(List.of(), MyCode.NONE);

    public DetailsView(ViewContext context) {
        super(context);
        content.setId("details");
        root().setCenter(Controls.scrolling(content));
        follow(
                this::explain,
                selection().scope(),
                selection().focus(),
                selection().page(),
                context.display(),
                context.session().myCode());
    }

    private void clear() {
        show(new Explained(List.of(), MyCode.NONE));
    }

    private void explain() {
        Scope scope = context().scope();
        Focus focus = selection().focus().get();
        DisplayOptions display = context().display().getValue();
        MyCode chosen = context().session().myCode().get();
        Optional<Function<Scope, Focus>> subject =
                Pages.find(selection().page().get()).flatMap(Page::subject).filter(_ -> focus.equals(Focus.none()));
        explaining.start(
                () -> {
                    Focus explained = subject.map(finder -> finder.apply(scope)).orElse(focus);
                    List<Block> parts =
                            Explanation.of(scope, explained, display, context().host()::source);
                    boolean hasStack = parts.stream().anyMatch(Block.Stack.class::isInstance);
                    return new Explained(parts, hasStack ? MyCodeGuess.unless(chosen, scope.recording()) : MyCode.NONE);
                },
                this::show);
    }

    /** A part that a new snapshot has not changed keeps its node, and so its scroll position. */
    private void show(Explained explained) {
        boolean keepsNodes = freshness.isOutdated() && explained.myCode.equals(shown.myCode);
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < explained.parts.size(); i++) {
            Block part = explained.parts.get(i);
            boolean isUnchanged = keepsNodes && i < shown.parts.size() && part.equals(shown.parts.get(i));
            nodes.add(isUnchanged ? content.getChildren().get(i) : node(part, explained.myCode));
        }
        shown = explained;
        Controls.replaceChildren(content, nodes);
        freshness.renew();
    }

    /** A link of an earlier snapshot leads where the link with the same words does now. */
    private void followLink(Block.Pair clicked) {
        if (!freshness.isOutdated()) {
            context().focus(requireNonNull(clicked.target()));
            return;
        }
        freshness.whenCurrent(() -> {
            for (Block part : shown.parts) {
                if (part instanceof Block.Pair pair
                        && pair.target() instanceof Focus target
                        && pair.name().equals(clicked.name())
                        && pair.value().equals(clicked.value())) {
                    context().focus(target);
                    return;
                }
            }
        });
    }

    /** The share is looked up again, since the one that was clicked may be of an earlier snapshot. */
    private void showExample(Block.Share clicked) {
        for (Block part : shown.parts) {
            if (part instanceof Block.Share share
                    && share.example() instanceof Block.Example example
                    && share.name().equals(clicked.name())
                    && share.state() == clicked.state()) {
                context().host().show(Page.TIMELINE);
                example.longest().time().ifPresent(selection()::reveal);
                selection().selectThreads(example.threads());
                context().focus(example.longest());
                return;
            }
        }
    }

    private Node node(Block part, MyCode myCode) {
        return switch (part) {
            case Block.Heading(int level, String text) -> wrapped(text, level == 1 ? "headline" : "section");
            case Block.Paragraph(Block.Tone _, String text) -> wrapped(text);
            case Block.Pair pair -> pair(pair);
            case Block.Share share -> share(share);
            case Block.Code lines -> lines(lines);
            case Block.Stack stack -> copyable(stack.heading(), StackBox.of(context(), stack, myCode), stack.copied());
            default -> throw new IllegalArgumentException("Only a report has " + part);
        };
    }

    private Node pair(Block.Pair pair) {
        Focus target = pair.target();
        Labeled value =
                target == null ? Controls.label(pair.value()) : Controls.link(pair.value(), () -> followLink(pair));
        wrap(value, KEY_EMS);
        Controls.offerCopy(value, pair::value);
        return new HBox(6, Controls.wrapped(pair.name(), "muted", "key"), new VBox(value));
    }

    private Node share(Block.Share share) {
        Label amount = Controls.label(Units.duration(share.nanos()), "muted");
        amount.setMinWidth(Region.USE_PREF_SIZE);
        Labeled name = Controls.label(share.name());
        if (share.example() != null) {
            name = Controls.link(share.name(), () -> freshness.whenCurrent(() -> showExample(share)));
            name.getStyleClass().add("quiet");
            name.setTooltip(new Tooltip("Select these threads, and show the longest such stretch"));
        }
        wrap(name, AMOUNT_EMS);
        Region bar = new Region();
        bar.setMinHeight(4);
        Palette palette = context().display().getValue().palette();
        int colour = share.state() == ThreadState.UNKNOWN ? palette.border() : palette.state(share.state());
        bar.setBackground(javafx.scene.layout.Background.fill(CanvasSurface.colour(colour)));
        VBox row = new VBox(2, new HBox(6, name, Controls.spacer(), amount), bar);
        double fraction = share.nanos() / (double) Math.max(1, share.totalNanos());
        bar.maxWidthProperty().bind(row.widthProperty().multiply(fraction).add(1));
        return row;
    }

    private Node lines(Block.Code lines) {
        String shown = lines.lines().stream().limit(MOST_LINES).collect(Collectors.joining("\n"));
        Label text = Controls.label(lines.lines().size() > MOST_LINES ? shown + "\n… copy for all" : shown, "code");
        return copyable(lines.heading(), text, lines.copied());
    }

    private Node copyable(String title, Region text, String copied) {
        text.setMinSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        text.setPadding(new Insets(0, 0, 12, 0));
        ScrollPane sideways = new ScrollPane(text);
        sideways.setFitToHeight(true);
        sideways.setFitToWidth(true);
        sideways.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        sideways.setMinHeight(Region.USE_PREF_SIZE);
        Button copy = Controls.button(Icon.COPY, "Copy " + title, () -> Controls.copy(copied));
        Label heading = wrap(Controls.label(title, "tool-title"), BUTTON_EMS);
        BorderPane.setAlignment(heading, Pos.CENTER_LEFT);
        return new VBox(new BorderPane(heading, null, copy, null, null), sideways);
    }

    private Label wrapped(String text, String... classes) {
        return wrap(Controls.label(text, classes), 0);
    }

    /**
     * Makes a label wrap at spaces, and inside a long name only between its parts. The toolkit would cut such a name at
     * any letter. The breaks are only in what a label shows, so whatever is copied must come from the original text. It
     * goes by the width of the whole pane, which unlike the label's own does not depend on the text.
     *
     * @param emsBeside the room that other things take in the label's row, in multiples of the font's size
     */
    private <L extends Labeled> L wrap(L label, double emsBeside) {
        String text = label.getText();
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        label.setAccessibleText(text);
        label.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> broken(text, label.getFont(), emsBeside), root().widthProperty(), label.fontProperty()));
        return label;
    }

    private String broken(String text, javafx.scene.text.Font font, double emsBeside) {
        if (root().getWidth() == 0) {
            return text;
        }
        double room = (root().getWidth() - MARGINS - emsBeside * font.getSize()) * FILLED_SHARE;
        boolean bold = font.getStyle().contains("Bold");
        return LineBreaks.insideLongWords(text, font.getSize(), bold, Math.max(NARROWEST, room));
    }
}
