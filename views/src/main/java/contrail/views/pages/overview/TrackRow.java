package contrail.views.pages.overview;

import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import contrail.views.time.TrackScale;
import java.util.List;
import java.util.function.IntFunction;

/** The room of one track, and what all tracks draw alike: the name, a figure and a legend at the left, and the scale. */
record TrackRow(Drawing drawing, TimeAxis axis, Box box) {
    static final double LEAST_HEIGHT = 54;

    private static final double LINE_HEIGHT = 16;
    private static final double TOP_MARGIN = 10;
    private static final double LABEL_HEIGHT = 14;
    private static final double LEAST_STEP_HEIGHT = 22;
    private static final double SWATCH = 8;
    private static final int FIRST_KEY_LINE = 2;

    /** What further lines of keys leave free for the labels of the scale. */
    private static final double SCALE_WIDTH = 30;

    Box plot() {
        return axis.plot(
                new Box(box.x(), box.y() + TOP_MARGIN, box.width(), Math.max(0, box.height() - TOP_MARGIN - 1)));
    }

    /** Draws the name, which leads to the track's page, and the line under the track. */
    void name(Track track) {
        Palette palette = drawing.palette();
        TextStyle style = TextStyle.of(palette.text()).bold();
        Box line = line(0);
        double width = Math.min(line.width(), style.width(track.title()));
        double x = line.x() + width + 6;
        double y = line.middle();
        drawing.text(track.title(), line, style);
        drawing.line(palette.muted(), 1.3, false, x, y - 3, x + 3, y, x, y + 3);
        drawing.probe(
                new Box(line.x(), line.y(), width + 14, line.height()),
                (_, _) -> new Hit("Click to open its page", new Target.PageLink(track.page())));
        drawing.fill(box.x(), box.bottom() - 1, box.width(), 1, Palette.translucent(palette.border(), 0.7));
    }

    /** The one figure that sums up what is in view. */
    void figure(String text) {
        drawing.note(text, line(1));
    }

    /** Takes further lines where the track is high enough. Tooltips name the keys that find no room. */
    void keys(List<Drawing.Key> keys) {
        int index = FIRST_KEY_LINE;
        double x = line(index).x();
        for (Drawing.Key key : keys) {
            double width = SWATCH + 4 + TextStyle.noteWidth(key.label());
            double right = line(index).right() - (index == FIRST_KEY_LINE ? 0 : SCALE_WIDTH);
            if (x + width > right) {
                index++;
                x = line(index).x();
            }
            Box line = line(index);
            if (line.bottom() > box.bottom()) {
                return;
            }
            drawing.rounded(new Box(x, line.middle() - SWATCH / 2, SWATCH, SWATCH), 2, key.colour());
            drawing.note(key.label(), new Box(x + SWATCH + 4, line.y(), line.right() - x - SWATCH - 3, line.height()));
            x += width + 8;
        }
    }

    /** Labels the top, and in a high track those steps that lie below the legend. */
    void scale(TrackScale scale) {
        Box plot = plot();
        double stepHeight = plot.height() / scale.steps();
        int lowest = stepHeight >= LEAST_STEP_HEIGHT ? 1 : scale.steps();
        for (int step = scale.steps(); step >= lowest; step--) {
            double y = Math.round(plot.bottom() - step * stepHeight);
            drawing.fill(
                    plot.x(),
                    y,
                    plot.width(),
                    1,
                    Palette.translucent(drawing.palette().muted(), 0.14));
            Box label = axis.gutter(new Box(box.x(), y - LABEL_HEIGHT / 2, box.width(), LABEL_HEIGHT));
            if (step == scale.steps() || label.y() >= line(FIRST_KEY_LINE).bottom() - 4) {
                drawing.noteRight(scale.unit().format(step * scale.step()), label);
            }
        }
    }

    /** Gives the plot a tooltip of the time under the pointer and a reading of that pixel. */
    void readings(IntFunction<String> ofPixel) {
        drawing.probe(
                plot(),
                (x, _) -> new Hit(drawing.display().time(axis.nanos(x)) + "\n" + ofPixel.apply(axis.pixelAt(x)), null));
    }

    private Box line(int index) {
        return axis.gutter(box.below(3 + index * LINE_HEIGHT).top(LINE_HEIGHT));
    }
}
