package contrail.views.pages.flame;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.CodeKind;
import contrail.model.topics.stacks.FrameNames;
import contrail.model.topics.stacks.HotLine;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.CanvasSurface;
import contrail.views.draw.Palette;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Freshness;
import contrail.views.kit.Sources;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** The source file of the selected method, read-only, with the weight at each line. */
final class SourceTab extends StackTab {
    private static final int LINES_ABOVE_TARGET = 3;
    private static final double LINE_HEIGHT = 18;

    /** A listing, or why there is none. */
    private record Outcome(@Nullable SourceListing listing, String reason) {}

    private final ListView<String> list = Controls.styled(new ListView<>(), "source");
    private final Label caption = Controls.label("", "muted", "small");
    private final Label doubt = Controls.wrapped("", "table-note", "error");
    private final Label reason = Controls.wrapped("", "muted");
    private final VBox filled;
    private final VBox empty;
    private final Background.Latest reading = job("Reading the source");
    private final Background.Latest opening = job("");
    /** The frame that a menu asked for. Its line counts for as long as its method stays selected. */
    private final ObjectProperty<@Nullable Frame> asked = new SimpleObjectProperty<>();

    private final Freshness freshness = freshness(this::clear);
    private @Nullable SourceListing listing;

    SourceTab(ViewContext context, StackState state, FrameMenu menu) {
        super("Source", context, state);
        Sources sources = context.host().sources();
        list.setId("source");
        list.setAccessibleText("Source");
        list.setCellFactory(_ -> new LineCell());
        list.setContextMenu(new ContextMenu(
                Controls.item("Open in IDE", this::openSelectedLine),
                Controls.item(
                        "Copy line",
                        () -> Controls.copy(
                                requireNonNullElse(list.getSelectionModel().getSelectedItem(), ""))),
                Controls.item("Sources…", sources::configure)));
        doubt.managedProperty().bind(doubt.visibleProperty());
        VBox.setVgrow(list, Priority.ALWAYS);
        filled = new VBox(doubt, header(), list);
        reason.setTextAlignment(TextAlignment.CENTER);
        empty = Controls.styled(new VBox(reason, Controls.link("Name the sources…", sources::configure)), "no-source");
        menu.addSection(method -> context.sourceItems(new Frame(Method.named(method), 0), this::openAtHottestLine));
        follow(this::takeRequest, context.session().source());
        followStacks(this::read, state.method(), asked, sources.revision());
        follow(this::restyle, context.display());
    }

    private void clear() {
        show(new Outcome(null, ""));
    }

    private HBox header() {
        Hyperlink open = Controls.link("Open in IDE", this::openSelectedLine);
        open.setMinWidth(Region.USE_PREF_SIZE);
        caption.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        caption.setTooltip(new Tooltip());
        return Controls.styled(
                new HBox(LineCell.header(), caption, Controls.spacer(), open), "source", "source-header");
    }

    /** With rows of a fixed height, the list scrolls to a line exactly and not by an estimate. */
    private void restyle() {
        list.setFixedCellSize(
                Math.ceil(LINE_HEIGHT * context().display().getValue().scale()));
        list.refresh();
    }

    private void takeRequest() {
        Frame frame = context().session().source().get();
        if (frame != null) {
            context().session().source().set(null);
            asked.set(frame);
            state().method().set(FrameNames.of(frame.method()));
            select();
        }
    }

    private Frame frame() {
        String method = state().method().get();
        Frame wanted = asked.get();
        return wanted != null && FrameNames.of(wanted.method()).equals(method)
                ? wanted
                : new Frame(Method.named(method), 0);
    }

    private void read(Stacks stacks) {
        Frame frame = frame();
        String method = state().method().get();
        Sources sources = context().host().sources();
        reading.start(
                () -> {
                    if (CodeKind.isNative(method)) {
                        return new Outcome(
                                null,
                                method.isEmpty()
                                        ? whyEmpty(method)
                                        : "This is no Java method, so it has no source here.");
                    }
                    return switch (sources.find(frame.method().className())) {
                        case Sources.Found file ->
                            new Outcome(SourceListing.of(file, stacks.scope(), stacks.query(), frame), "");
                        case Sources.Missing(String why) -> new Outcome(null, why);
                    };
                },
                this::show);
    }

    private void show(Outcome outcome) {
        SourceListing found = outcome.listing;
        listing = found;
        reason.setText(context().text().shown(outcome.reason));
        root().setCenter(found == null ? empty : filled);
        List<String> lines = found == null ? List.of() : found.file().lines();
        boolean keepsPlace = freshness.isOutdated() && lines.equals(list.getItems());
        freshness.renew();
        if (!keepsPlace) {
            list.setItems(FXCollections.observableList(lines));
        }
        if (found != null) {
            caption.setText(found.file().location());
            caption.getTooltip().setText(found.file().location());
            doubt.setText(found.doubt());
            doubt.setVisible(!found.doubt().isEmpty());
            int target = Math.min(found.targetLine(), list.getItems().size()) - 1;
            list.refresh();
            if (!keepsPlace) {
                list.getSelectionModel().clearAndSelect(target);
                list.scrollTo(Math.max(0, target - LINES_ABOVE_TARGET));
            }
        }
    }

    private void openSelectedLine() {
        context()
                .host()
                .sources()
                .openInIde(new Frame(frame().method(), list.getSelectionModel().getSelectedIndex() + 1));
    }

    private void openAtHottestLine(Frame frame) {
        if (state().stacks().get() instanceof Stacks stacks) {
            opening.start(
                    () -> new Frame(
                            frame.method(), SourceListing.hottestLine(stacks.scope(), stacks.query(), frame.method())),
                    context().host().sources()::openInIde);
        }
    }

    /** A line of a source file, after its weights and its number. The heavier the line, the stronger its colour. */
    private final class LineCell extends ListCell<String> {
        private static final int LONGEST_LINE = 1_000;
        private static final long LONG_TIME_NANOS = TimeUnit.SECONDS.toNanos(100);
        private static final double FAINTEST = 0.1;
        private static final double STRONGEST = 0.55;

        private final Label self = Controls.label("", "code", "figure");
        private final Label total = Controls.label("", "code", "figure");
        private final Label number = Controls.label("", "code", "line-number", "muted");
        private final Label code = Controls.label("", "code", "source-text");
        private final HBox row = new HBox(self, total, number, code);

        LineCell() {
            row.setAlignment(Pos.CENTER_LEFT);
            code.setMinWidth(Region.USE_PREF_SIZE);
        }

        /** Names the columns of the cells. */
        static HBox header() {
            return new HBox(
                    Controls.label("Self", "code", "figure", "muted"),
                    Controls.label("Total", "code", "figure", "muted"),
                    Controls.label("Line", "code", "line-number", "muted"));
        }

        @Override
        protected void updateItem(@Nullable String line, boolean empty) {
            super.updateItem(line, empty);
            SourceListing shown = listing;
            if (empty || line == null || shown == null) {
                setGraphic(null);
                return;
            }
            HotLine weight = shown.weights().getOrDefault(getIndex() + 1, new HotLine(0, 0, 0));
            self.setText(figure(shown.measure(), weight.self()));
            total.setText(figure(shown.measure(), weight.total()));
            total.setBackground(weight.total() == 0 ? null : shade(weight.total() / (double) shown.heaviest()));
            number.setText(Integer.toString(getIndex() + 1));
            code.setText(ControlCharacters.blanked(
                    line.substring(0, Math.min(line.length(), LONGEST_LINE)).replace("\t", "    ")));
            setGraphic(row);
        }

        /** Counts have no unit and long times are in seconds, so that they fit the column. */
        private static String figure(Measure measure, long weight) {
            if (weight == 0) {
                return "";
            }
            return switch (measure) {
                case CPU, WALL, DUMPS -> Units.count(weight);
                case ALLOCATION -> Units.bytes(weight);
                case BLOCKED, STALLED, CALLS ->
                    weight < LONG_TIME_NANOS ? Units.duration(weight) : Math.round(weight / 1e9) + " s";
            };
        }

        private javafx.scene.layout.Background shade(double share) {
            int colour = Palette.translucent(
                    context().display().getValue().palette().system(), FAINTEST + (STRONGEST - FAINTEST) * share);
            return javafx.scene.layout.Background.fill(CanvasSurface.colour(colour));
        }
    }
}
