package contrail.views.pages.timeline;

import contrail.model.TimeRange;
import contrail.model.data.text.Names;
import contrail.model.topics.stacks.MethodRuns;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.time.TimeAxis;
import java.util.BitSet;
import java.util.Optional;

/** Fades a lane, and marks on it when its threads were in one method. */
record RunsPainter(Drawing drawing, TimeAxis axis, MethodRuns runs) {
    /** A sample takes no time, and still has to be seen. */
    private static final int NARROWEST_MARK = 2;

    private static final double FADING = 0.78;

    static Drawing.Key key(MethodRuns runs, Palette palette) {
        return new Drawing.Key("In " + Names.simpleMethod(runs.method()), palette.text());
    }

    void lane(int[] threads, Box box) {
        drawing.fill(axis.plot(box), Palette.translucent(drawing.palette().background(), FADING));
        BitSet marked = new BitSet();
        for (int thread : threads) {
            mark(thread, marked);
        }
        for (int from = marked.nextSetBit(0); from >= 0; from = marked.nextSetBit(marked.nextClearBit(from))) {
            drawing.fill(
                    axis.left() + from,
                    box.y(),
                    marked.nextClearBit(from) - from,
                    box.height(),
                    drawing.palette().text());
        }
    }

    /** Skips the runs that end in a pixel that is already marked. */
    private void mark(int thread, BitSet marked) {
        Optional<TimeRange> next = runs.firstFrom(thread, axis.view().startNanos());
        while (next.isPresent() && next.get().startNanos() <= axis.view().endNanos()) {
            TimeRange run = next.get();
            int first = pixelOf(run.startNanos());
            int last = pixelOf(run.endNanos());
            marked.set(first, Math.min(axis.pixels(), Math.max(last + 1, first + NARROWEST_MARK)));
            next = runs.firstFrom(thread, Math.max(run.endNanos() + 1, axis.nanos(axis.left() + last + 1)));
        }
    }

    private int pixelOf(long nanos) {
        return Math.clamp((long) (axis.x(nanos) - axis.left()), 0, Math.max(0, axis.pixels() - 1));
    }
}
