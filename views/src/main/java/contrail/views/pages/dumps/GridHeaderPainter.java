package contrail.views.pages.dumps;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.DumpCensus;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.time.Tracks;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** Draws the times of the dumps, and under each the number of its threads in each state. */
record GridHeaderPainter(Drawing drawing, DumpColumns columns, Recording recording) {
    private static final int RULER_HEIGHT = 20;
    private static final int COUNTS_HEIGHT = 34;
    static final int HEIGHT = RULER_HEIGHT + COUNTS_HEIGHT + 6;

    private static final double LABEL_WIDTH = 64;
    private static final double DATED_LABEL_WIDTH = 108;

    /** In a wider column the counts lie side by side, with their numbers. */
    private static final double WIDEST_STACKED_COLUMN = 150;

    void draw(Box box) {
        Box ruler = box.top(RULER_HEIGHT);
        Box counts = box.below(RULER_HEIGHT).top(COUNTS_HEIGHT);
        int most = columns.dumps().stream()
                .mapToInt(GridHeaderPainter::atWork)
                .max()
                .orElse(0);
        drawing.note(
                "Dump taken at ("
                        + drawing.display().zoneAt(columns.dumps().getFirst().timeNanos()) + ")",
                columns.gutter(ruler));
        drawing.note(
                "Threads not idle" + (columns.dumps().size() > 1 ? ", at most " : ": ") + Units.count(most),
                columns.gutter(counts));
        times(ruler);
        for (int slot = 0; slot < columns.slots(); slot++) {
            Box column = columns.span(slot, slot, counts);
            if (column.width() > WIDEST_STACKED_COLUMN) {
                sideBySide(busiestIn(slot), column.inset(0, 7), most);
            } else {
                Tracks.dumpBar(drawing, column.below(2), busiestIn(slot), most);
            }
        }
        drawing.fill(
                box.x(), box.y() + HEIGHT - 4, box.width(), 1, drawing.palette().grid());
        drawing.probe(
                columns.plot(box.top(HEIGHT)),
                (x, _) -> Tracks.dumpHit(drawing, recording, busiestIn(columns.slotAt(x))));
    }

    private void times(Box ruler) {
        ZoneId zone = drawing.display().zone();
        boolean dated = !taken(columns.dumps().getFirst(), zone)
                .toLocalDate()
                .equals(taken(columns.dumps().getLast(), zone).toLocalDate());
        DateTimeFormatter format = DateTimeFormatter.ofPattern(dated ? "MM-dd HH:mm:ss" : "HH:mm:ss", Locale.ROOT);
        double width = dated ? DATED_LABEL_WIDTH : LABEL_WIDTH;
        int step = (int) Math.ceil(width / columns.slotWidth());
        for (int slot = 0; slot < columns.slots(); slot += step) {
            double x = columns.span(slot, slot, ruler).x();
            String label = format.format(taken(columns.dumpsIn(slot).getFirst(), zone));
            if (x + 4 + TextStyle.noteWidth(label) <= ruler.right()) {
                drawing.fill(
                        x,
                        ruler.y() + 5,
                        1,
                        ruler.height() - 5,
                        drawing.palette().border());
                drawing.note(label, new Box(x + 4, ruler.y(), width, ruler.height()));
            }
        }
    }

    private void sideBySide(DumpCensus census, Box column, int most) {
        double x = column.x();
        // Each state that occurs gets at least two pixels, so that much is set aside.
        double room = column.width() - 2 * Tracks.AT_WORK.size();
        for (ThreadState state : Tracks.AT_WORK) {
            if (census.count(state) > 0) {
                Box bar = new Box(x, column.y(), 2 + Math.floor(room * census.count(state) / most), column.height());
                int colour = drawing.palette().state(state);
                drawing.fill(bar, colour);
                number(census.count(state), state, bar.inset(4, 0), TextStyle.small(Palette.on(colour)));
                x = bar.right();
            }
        }
    }

    private void number(int count, ThreadState state, Box room, TextStyle style) {
        String phrase = state == ThreadState.IO
                ? ThreadState.IO.phrase()
                : state.label().toLowerCase(Locale.ROOT);
        Stream.of(Units.count(count) + " " + phrase, Units.count(count))
                .filter(label -> style.width(label) <= room.width())
                .findFirst()
                .ifPresent(label -> drawing.text(label, room, style));
    }

    private DumpCensus busiestIn(int slot) {
        return Collections.max(columns.dumpsIn(slot), Comparator.comparingInt(GridHeaderPainter::atWork));
    }

    private static int atWork(DumpCensus census) {
        return census.stalled() + census.count(ThreadState.RUNNING);
    }

    private static ZonedDateTime taken(DumpCensus census, ZoneId zone) {
        return EpochNanos.toInstant(census.timeNanos()).atZone(zone);
    }
}
