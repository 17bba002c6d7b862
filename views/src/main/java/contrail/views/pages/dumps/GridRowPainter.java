package contrail.views.pages.dumps;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.StuckThread;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws one thread across the dumps. Dumps in a row that show it at one place make one bar. */
final class GridRowPainter {
    private static final double NARROWEST_LABELLED_BAR = 60;

    /** How much of its colour a cell keeps when the search does not find it. */
    private static final double UNMATCHED_STRENGTH = 0.22;

    private final Drawing drawing;
    private final DumpColumns columns;
    private final SelectedDumps series;
    private final Recording recording;

    /** What each slot shows; null where no dump lists the thread. */
    private final @Nullable ThreadSighting[] cells;

    GridRowPainter(Drawing drawing, DumpColumns columns, SelectedDumps series, int thread) {
        this.drawing = drawing;
        this.columns = columns;
        this.series = series;
        recording = series.scope().recording();
        cells = new ThreadSighting[columns.slots()];
        for (ThreadSighting sighting : series.history(thread)) {
            int slot = columns.slotOf(sighting.dump());
            ThreadSighting rival = cells[slot];
            if (rival == null || loudness(sighting) > loudness(rival)) {
                cells[slot] = sighting;
            }
        }
    }

    void draw(Box row) {
        Box band = new Box(row.x(), row.y() + 1, row.width(), row.height() - 2);
        // Without gaps, neighbours of one colour cannot be told apart, so they are one shape.
        BiPredicate<ThreadSighting, ThreadSighting> oneShape =
                columns.hasGaps() ? GridRowPainter::samePlace : (one, other) -> colour(one) == colour(other);
        forEachBar(oneShape, band, (sighting, bar) -> drawing.fill(bar, colour(sighting)));
        forEachBar(GridRowPainter::samePlace, band, this::label);
        drawing.probe(columns.plot(row), (x, _) -> hit(cells[columns.slotAt(x)]));
    }

    private void forEachBar(
            BiPredicate<ThreadSighting, ThreadSighting> joined, Box band, BiConsumer<ThreadSighting, Box> action) {
        int first = 0;
        while (first < cells.length) {
            int last = first;
            if (cells[first] instanceof ThreadSighting start) {
                while (last + 1 < cells.length
                        && cells[last + 1] instanceof ThreadSighting next
                        && joined.test(start, next)) {
                    last++;
                }
                action.accept(start, columns.span(first, last, band));
            }
            first = last + 1;
        }
    }

    private void label(ThreadSighting sighting, Box bar) {
        if (bar.width() < NARROWEST_LABELLED_BAR) {
            return;
        }
        Box room = bar.inset(5, 0);
        boolean quiet = sighting.isIdle() || !series.includes(sighting);
        TextStyle style = TextStyle.small(quiet ? drawing.palette().muted() : Palette.on(colour(sighting)));
        String activity = DumpSeriesWording.activity(sighting, recording);
        String place = sighting.isIdle() ? "" : DumpSeriesWording.place(sighting, recording);
        String fullest = activity + holder(sighting, ", behind ") + spinning(sighting);
        // The colour gives the state, so a narrow bar gives only the place, and an idle one nothing.
        String label = Stream.of(fullest, activity)
                .filter(text -> style.width(text) <= room.width())
                .findFirst()
                .orElse(place);
        drawing.text(label, room, style);
    }

    private String spinning(ThreadSighting sighting) {
        if (sighting.state() != ThreadState.RUNNING) {
            return "";
        }
        return StuckThread.of(series, sighting)
                .filter(stuck -> stuck.progress() == StuckThread.Progress.SPINNING)
                .map(stuck -> ", " + DumpSeriesWording.progress(stuck))
                .orElse("");
    }

    /** A bar covers several dumps, so it names a holder only if they all agree. */
    private String holder(ThreadSighting sighting, String lead) {
        boolean steady = Arrays.stream(cells)
                .allMatch(cell -> cell == null
                        || !samePlace(cell, sighting)
                        || cell.entry().owner() == sighting.entry().owner());
        return steady ? owner(sighting, lead) : "";
    }

    private String owner(ThreadSighting sighting, String lead) {
        ThreadDump.Entry entry = sighting.entry();
        String remark = entry.extras().ownerInferred() ? " (inferred)" : "";
        return entry.owner() == 0 ? "" : lead + recording.threadName(entry.owner()) + remark;
    }

    private @Nullable Hit hit(@Nullable ThreadSighting sighting) {
        if (sighting == null) {
            return new Hit("Not listed in this dump", null);
        }
        String stay = StuckThread.of(series, sighting)
                .map(stuck -> "\nSame place in " + Units.count(stuck.dumps(), "dump") + "; "
                        + DumpSeriesWording.progress(stuck))
                .orElse("");
        String tooltip = recording.threadName(sighting.thread()) + "\n"
                + DumpSeriesWording.activity(sighting, recording) + owner(sighting, ", behind ") + stay + "\n"
                + DumpSeriesWording.title(
                        recording, sighting.dump(), drawing.display().text());
        return new Hit(tooltip, Focus.Dumped.of(List.of(sighting)));
    }

    private int colour(ThreadSighting sighting) {
        int colour = drawing.palette().state(sighting.state());
        return series.includes(sighting) ? colour : drawing.palette().tint(colour, UNMATCHED_STRENGTH);
    }

    /** Of dumps that share a pixel, one that the search finds is shown, then a stall, and idleness last. */
    private int loudness(ThreadSighting sighting) {
        int found = series.includes(sighting) ? 4 : 0;
        int stalled = sighting.state().isStalled() ? 2 : 0;
        return found + stalled + (sighting.isIdle() ? 0 : 1);
    }

    private static boolean samePlace(ThreadSighting one, ThreadSighting other) {
        return one.sinceDump() == other.sinceDump();
    }
}
