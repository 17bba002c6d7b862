package contrail.views.pages.blocking;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Holders;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.QueueDepth;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.time.TimeAxis;
import contrail.views.time.TimeChart;
import contrail.views.time.Tracks;
import java.util.List;

/** One monitor over time: who held it, and how many threads queued. */
record MonitorChart(Scope marked, TimeRange view, Monitor monitor) implements TimeChart {
    @Override
    public String title() {
        return "Holders of " + monitor.label();
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Box ruled = drawing.legend(
                box,
                List.of(new Drawing.Key(
                        "Threads waiting for " + monitor.label(),
                        drawing.palette().state(ThreadState.BLOCKED))),
                "A holder shows only while someone waits");
        drawRuled(drawing, ruled, (axis, rest) -> {
            holders(drawing, axis, rest.top(24).inset(0, 3));
            float[] depth = QueueDepth.of(marked, monitor).maxima(axis.view(), axis.pixels());
            Tracks.counter(
                    drawing,
                    axis,
                    rest.below(24).inset(0, 4),
                    depth,
                    new float[0],
                    "Queue",
                    drawing.palette().state(ThreadState.BLOCKED));
        });
    }

    private void holders(Drawing drawing, TimeAxis axis, Box row) {
        Holders holders = Ownership.of(marked.recording()).holders(monitor.id());
        drawing.note("Holder", axis.gutter(row));
        for (int i = holders.stretchAt(view.startNanos());
                i < holders.size() && holders.start(i) < view.endNanos();
                i++) {
            if (holders.thread(i) != 0) {
                Box bar = axis.bar(holders.start(i), holders.end(i), row);
                String name =
                        marked.recording().threadName(holders.thread(i)) + (holders.isInferred(i) ? " (inferred)" : "");
                Hit hit = new Hit(
                        name + "\n" + Units.duration(holders.end(i) - holders.start(i)),
                        new Focus.OneThread(holders.thread(i)));
                drawing.fill(bar, drawing.palette().named(marked.recording().threadName(holders.thread(i))));
                drawing.text(
                        name, bar.inset(4, 0), TextStyle.small(drawing.palette().text()));
                drawing.probe(bar, (_, _) -> hit);
                i = Math.max(i, holders.stretchAt(axis.nanos(bar.right())) - 1);
            }
        }
    }
}
