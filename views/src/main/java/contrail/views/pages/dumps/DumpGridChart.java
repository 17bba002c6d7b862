package contrail.views.pages.dumps;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import contrail.views.time.Tracks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row for each thread and a column for each dump, coloured by state.
 *
 * @param marked the dump and the threads to mark; null in an export
 * @param dragged the time under a drag that is going on, or {@link TimeRange#ALWAYS}
 */
record DumpGridChart(GridRows rows, int firstRow, Focus.@Nullable Dumped marked, TimeRange dragged) implements Chart {
    static final int ROW_HEIGHT = 18;
    private static final int FOOTER_HEIGHT = 20;
    private static final double RIGHT_MARGIN = 12;

    static DumpGridChart of(Scope scope) {
        return new DumpGridChart(GridRows.of(SelectedDumps.of(scope), false), 0, null, TimeRange.ALWAYS);
    }

    static int heightFor(int rows) {
        return (int) Drawing.LEGEND_HEIGHT + GridHeaderPainter.HEIGHT + rows * ROW_HEIGHT + FOOTER_HEIGHT;
    }

    static int rowsIn(double height) {
        return Math.max(0, (int) (height - heightFor(0)) / ROW_HEIGHT);
    }

    @Override
    public String title() {
        String searched = rows.series().searched();
        return "Threads by dump" + (searched.isEmpty() ? "" : ", matching \"" + searched + "\"");
    }

    @Override
    public Scope scope() {
        return rows.series().scope();
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        List<DumpCensus> dumps = rows.series().dumps();
        if (dumps.isEmpty()) {
            drawing.empty(box, scope(), Topic.THREAD_DUMPS);
            return;
        } else if (rows.threads().isEmpty()) {
            drawing.empty(
                    box,
                    rows.series().searched().isEmpty()
                            ? "The dumps list none of the selected threads"
                            : "No thread name or method matches the search",
                    "");
            return;
        }
        double gutter = Math.floor(Math.min(TimeAxis.GUTTER, box.width() / 3));
        DumpColumns columns =
                new DumpColumns(dumps, box.x() + gutter, (int) Math.max(1, box.width() - gutter - RIGHT_MARGIN));
        Box grid = drawing.legend(
                box,
                Tracks.stateKeys(ThreadState.ALL, dumps, drawing.palette()),
                dumps.size() > 1 ? "An unbroken bar is a thread that stays at one place" : "");
        new GridHeaderPainter(drawing, columns, scope().recording()).draw(grid);
        Box rest = grid.below(GridHeaderPainter.HEIGHT);
        int start = Math.min(firstRow, rows.threads().size());
        int end = Math.min(rows.threads().size(), start + rowsIn(box.height()));
        for (int thread : rows.threads().subList(start, end)) {
            Cancellation.check();
            drawRow(drawing, columns, thread, rest.top(ROW_HEIGHT));
            rest = rest.below(ROW_HEIGHT);
        }
        drawing.note(leftOut(start, end), rest.top(FOOTER_HEIGHT).inset(10, 0));
        markColumns(drawing, columns, grid.top(rest.y() - grid.y()));
    }

    private void drawRow(Drawing drawing, DumpColumns columns, int thread, Box row) {
        Palette palette = drawing.palette();
        Box gutter = new Box(row.x(), row.y(), columns.left() - row.x() - 2, row.height());
        if (marked != null && marked.threads().contains(thread)) {
            drawing.fill(gutter, palette.tint(palette.accent(), 0.2));
        }
        String name = scope().recording().threadName(thread);
        rows.names().draw(drawing, name, columns.gutter(row));
        drawing.probe(gutter, (_, _) -> new Hit(name, Focus.Dumped.of(List.of(nearestSighting(thread)))));
        new GridRowPainter(drawing, columns, rows.series(), thread).draw(row);
    }

    /** A click on a name stays in the marked dump, if that lists the thread. */
    private ThreadSighting nearestSighting(int thread) {
        int wanted = marked == null ? rows.series().dumps().getLast().dump() : marked.dump();
        return Collections.min(
                rows.series().history(thread), Comparator.comparingInt(sighting -> Math.abs(sighting.dump() - wanted)));
    }

    private String leftOut(int start, int end) {
        List<String> parts = new ArrayList<>();
        if (end - start < rows.threads().size() && end > start) {
            parts.add("Threads " + Units.count(start + 1L) + " to " + Units.count(end) + " of "
                    + Units.count(rows.threads().size()));
        }
        if (rows.folded() > 0) {
            parts.add(Units.count(rows.folded(), "idle thread") + " not shown");
        }
        return String.join(" · ", parts);
    }

    private void markColumns(Drawing drawing, DumpColumns columns, Box grid) {
        int accent = drawing.palette().accent();
        if (marked != null
                && columns.dumps().size() > 1
                && rows.series().at(marked.dump()).isPresent()) {
            int slot = columns.slotOf(marked.dump());
            Box column = columns.span(slot, slot, grid);
            // Only the top of a wide column is framed, since lines down it would seem to break the bars.
            Box frame = columns.slotWidth() > ROW_HEIGHT ? column.top(GridHeaderPainter.HEIGHT - 4) : column;
            drawing.fill(frame.top(GridHeaderPainter.HEIGHT - 4), Palette.translucent(accent, 0.14));
            drawing.outline(frame.inset(-0.5, 0.5), 1, accent);
        }
        List<DumpCensus> under = columns.dumps().stream()
                .filter(census -> dragged.contains(census.timeNanos()))
                .toList();
        if (!dragged.equals(TimeRange.ALWAYS) && !under.isEmpty()) {
            Box span = columns.span(
                    columns.slotOf(under.getFirst().dump()),
                    columns.slotOf(under.getLast().dump()),
                    grid);
            drawing.fill(span, Palette.translucent(accent, 0.25));
        }
    }
}
