package contrail.views.pages.dumps;

import contrail.model.threads.dumps.DumpCensus;
import contrail.views.draw.Box;
import java.util.List;

/**
 * Gives each dump the same width, however far apart they were taken. Where dumps outnumber pixels, several share a slot
 * that is one pixel wide.
 */
record DumpColumns(List<DumpCensus> dumps, double left, int pixels) {
    private static final int NARROWEST_WITH_GAPS = 5;

    int slots() {
        return Math.min(dumps.size(), pixels);
    }

    /** Takes a dump's position in the recording. */
    int slotOf(int dump) {
        return (int) ((long) (dump - dumps.getFirst().dump()) * slots() / dumps.size());
    }

    int slotAt(double x) {
        int pixel = Math.clamp((long) (x - left), 0, pixels - 1);
        return (int) (((pixel + 1L) * slots() - 1) / pixels);
    }

    List<DumpCensus> dumpsIn(int slot) {
        return dumps.subList(firstIn(slot), firstIn(slot + 1));
    }

    double slotWidth() {
        return pixels / (double) slots();
    }

    boolean hasGaps() {
        return slotWidth() >= NARROWEST_WITH_GAPS;
    }

    /** The part of a row from the first slot to the last, without the gap that follows. */
    Box span(int firstSlot, int lastSlot, Box row) {
        return new Box(x(firstSlot), row.y(), x(lastSlot + 1) - x(firstSlot) - (hasGaps() ? 1 : 0), row.height());
    }

    Box plot(Box row) {
        return new Box(left, row.y(), pixels, row.height());
    }

    Box gutter(Box row) {
        return new Box(row.x() + 10, row.y(), left - row.x() - 18, row.height());
    }

    private double x(int slot) {
        return left + Math.floorDiv((long) slot * pixels, slots());
    }

    private int firstIn(int slot) {
        return (int) Math.ceilDiv((long) slot * dumps.size(), slots());
    }
}
