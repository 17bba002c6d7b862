package contrail.views.pages.flame;

import contrail.model.data.text.ControlCharacters;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.HotLine;
import contrail.model.topics.stacks.Measure;
import contrail.views.draw.CanvasSurface;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.kit.Controls;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A line of a source file, after its weights and its number. The heavier the line, the stronger its colour. */
final class SourceLineCell extends ListCell<String> {
    private static final int LONGEST_LINE = 1_000;
    private static final long LONG_TIME_NANOS = TimeUnit.SECONDS.toNanos(100);
    private static final double FAINTEST = 0.1;
    private static final double STRONGEST = 0.55;

    private final Supplier<@Nullable SourceListing> listing;
    private final ObservableValue<DisplayOptions> display;
    private final Label self = Controls.label("", "code", "figure");
    private final Label total = Controls.label("", "code", "figure");
    private final Label number = Controls.label("", "code", "line-number", "muted");
    private final Label code = Controls.label("", "code", "source-text");
    private final HBox row = new HBox(self, total, number, code);

    SourceLineCell(Supplier<@Nullable SourceListing> listing, ObservableValue<DisplayOptions> display) {
        this.listing = listing;
        this.display = display;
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
        SourceListing shown = listing.get();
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
        int colour =
                Palette.translucent(display.getValue().palette().system(), FAINTEST + (STRONGEST - FAINTEST) * share);
        return javafx.scene.layout.Background.fill(CanvasSurface.colour(colour));
    }
}
