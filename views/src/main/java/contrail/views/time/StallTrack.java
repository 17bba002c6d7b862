package contrail.views.time;

import contrail.model.Recording;
import contrail.model.ThreadFilter;
import contrail.model.data.text.Units;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.threads.spans.StalledThreads;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import org.jspecify.annotations.Nullable;

/** The track of how many threads were stalled. */
public final class StallTrack {
    public static final int HEIGHT = 44;

    /** The scale reaches at least this far, so that the odd wait of a healthy program stays low. */
    private static final int LEAST_SCALE = 4;

    private StallTrack() {}

    /** The first use for a recording builds its lanes, so this is not for the FX thread. */
    public static void draw(Drawing drawing, TimeAxis axis, Box row, Recording recording, ThreadFilter threads) {
        draw(drawing, axis, row, recording, threads, null);
    }

    /** Likewise, under the line of a baseline if there is one. */
    public static void draw(
            Drawing drawing,
            TimeAxis axis,
            Box row,
            Recording recording,
            ThreadFilter threads,
            @Nullable ComparedScopes compared) {
        float[] before = BaselineOverlay.of(compared)
                .filter(overlay -> StalledThreads.canBeSeenIn(overlay.before().facts()))
                .map(overlay -> overlay.perPixel(
                        axis,
                        StalledThreads.of(
                                overlay.before().recording(), overlay.before().threads())::means))
                .orElse(new float[0]);
        float[] means = StalledThreads.of(recording, threads).means(axis.view(), axis.pixels());
        long chosen = threads.chosen().count();
        long scale = threads.isAll() ? LEAST_SCALE : Math.clamp(chosen, 1, LEAST_SCALE);
        for (float mean : means) {
            scale = Math.max(scale, (long) Math.ceil(mean));
        }
        scale = Math.max(scale, (long) Math.ceil(BaselineOverlay.highest(before)));
        float[] shares = new float[means.length];
        for (int pixel = 0; pixel < means.length; pixel++) {
            shares[pixel] = means[pixel] / scale;
        }
        Box plot = axis.plot(row.inset(0, 2));
        drawing.fill(
                plot.x(), plot.bottom() - 1, plot.width(), 1, drawing.palette().grid());
        Tracks.area(drawing, plot, shares, drawing.palette().danger());
        String name = threads.isAll() ? "Stalled threads" : "Stalled of " + Units.count(chosen) + " selected";
        drawing.note(name + ", 0 to " + Units.count(scale), axis.gutter(row));
        drawing.probe(plot, (x, _) -> {
            String time = drawing.display().time(axis.nanos(x));
            return new Hit(time + "\n" + name + ": " + Units.number(means[axis.pixelAt(x)]) + " on average", null);
        });
        BaselineOverlay.trace(drawing, plot, before, (double) scale, mean -> Units.number(mean) + " on average");
    }
}
