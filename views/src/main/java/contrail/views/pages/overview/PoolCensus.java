package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.LaneNames;
import contrail.views.draw.TextStyle;
import contrail.views.focus.Focus;
import contrail.views.focus.Target;
import contrail.views.time.TimeAxis;
import contrail.views.time.Tracks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The threads of one dump by pool and state, the pools with most stalled threads first. */
final class PoolCensus {
    private static final double ROW_HEIGHT = 20;
    private static final double COUNT_WIDTH = 150;

    private record Pool(String name, List<ThreadSighting> threads) {
        List<ThreadSighting> in(ThreadState state) {
            return threads.stream()
                    .filter(sighting -> sighting.state() == state)
                    .toList();
        }

        long stalled() {
            return threads.stream()
                    .filter(sighting -> sighting.state().isStalled())
                    .count();
        }
    }

    private record Ranked(Pool pool, long stalled, int running) {}

    private static final Comparator<Ranked> RANK = Comparator.comparingLong(Ranked::stalled)
            .thenComparingInt(ranked -> ranked.pool.threads.size())
            .thenComparingInt(Ranked::running)
            .reversed();

    /** Stalled states come first in a bar, where they are easy to compare. */
    private static final List<ThreadState> STACKED = Stream.concat(
                    ThreadState.STALLED.stream(), ThreadState.ALL.stream())
            .distinct()
            .toList();

    private final Recording recording;
    private final DumpCensus census;
    private final List<Pool> pools;

    /** Takes the dump with most stalled threads, and of several such the last. */
    private PoolCensus(Recording recording) {
        this.recording = recording;
        SelectedDumps dumps = SelectedDumps.of(Scope.of(recording));
        census = Collections.max(dumps.dumps().reversed(), Comparator.comparingInt(DumpCensus::stalled));
        Map<String, List<ThreadSighting>> byPool = new LinkedHashMap<>();
        for (ThreadSighting sighting : dumps.threadsIn(census.dump())) {
            byPool.computeIfAbsent(recording.poolName(sighting.thread()), _ -> new ArrayList<>())
                    .add(sighting);
        }
        pools = byPool.entrySet().stream()
                .map(entry -> pool(entry.getKey(), entry.getValue()))
                .map(pool -> new Ranked(
                        pool, pool.stalled(), pool.in(ThreadState.RUNNING).size()))
                .sorted(RANK)
                .map(Ranked::pool)
                .toList();
    }

    /** The recording must have a dump. */
    static PoolCensus of(Recording recording) {
        return recording.index(PoolCensus.class, PoolCensus::new);
    }

    static double heightFor(int rows) {
        return Drawing.LEGEND_HEIGHT + rows * ROW_HEIGHT + 4;
    }

    void draw(Drawing drawing, Box box) {
        TimeAxis axis = TimeAxis.of(recording.extent(), box);
        Box heading = box.top(Drawing.LEGEND_HEIGHT);
        drawing.text(
                "Threads by pool",
                axis.gutter(heading),
                TextStyle.of(drawing.palette().text()).bold());
        drawing.probe(
                axis.gutter(heading),
                (_, _) -> new Hit("Click to open its page", new Target.PageLink(Track.DUMPS.page())));
        String title = DumpSeriesWording.title(
                recording, census.dump(), drawing.display().text());
        drawing.legend(
                axis.plot(heading).inset(-10, 0), Tracks.stateKeys(STACKED, List.of(census), drawing.palette()), title);
        int room = (int) Math.max(1, (box.height() - heightFor(0)) / ROW_HEIGHT);
        List<Pool> shown = pools.subList(0, pools.size() <= room ? pools.size() : room - 1);
        int largest = shown.stream().mapToInt(pool -> pool.threads.size()).max().orElse(1);
        LaneNames names = new LaneNames(shown.stream().map(Pool::name));

        Box rest = box.below(heading.height());
        for (Pool pool : shown) {
            Box label = axis.gutter(rest.top(ROW_HEIGHT));
            names.draw(drawing, pool.name, label);
            drawing.probe(label, (_, _) -> new Hit(pool.name, Focus.Dumped.of(pool.threads)));
            bar(drawing, axis.plot(rest.top(ROW_HEIGHT)).inset(0, 3), pool, largest);
            rest = rest.below(ROW_HEIGHT);
        }
        int others = census.threads()
                - shown.stream().mapToInt(pool -> pool.threads.size()).sum();
        if (others > 0) {
            drawing.note(Units.count(others, "other thread"), axis.gutter(rest.top(ROW_HEIGHT)));
        }
    }

    /** A pool of one is called by its thread's name. */
    private Pool pool(String name, List<ThreadSighting> threads) {
        return new Pool(
                threads.size() == 1 ? recording.threadName(threads.getFirst().thread()) : name, threads);
    }

    private static void bar(Drawing drawing, Box row, Pool pool, int largest) {
        double threadWidth = Math.min(ROW_HEIGHT * 2, Math.max(0, row.width() - COUNT_WIDTH) / largest);
        double x = row.x();
        for (ThreadState state : STACKED) {
            List<ThreadSighting> threads = pool.in(state);
            if (!threads.isEmpty()) {
                Box part = new Box(x, row.y(), Math.max(2, Math.floor(threads.size() * threadWidth)), row.height());
                String tooltip = pool.name + "\n" + state.label() + ": " + Units.count(threads.size(), "thread");
                drawing.fill(part, drawing.palette().state(state));
                drawing.probe(part, (_, _) -> new Hit(tooltip, Focus.Dumped.of(threads)));
                x = part.right();
            }
        }
        long stalled = pool.stalled();
        String all = Units.count(pool.threads.size());
        Box label = new Box(x + 6, row.y(), row.right() - x - 6, row.height());
        if (stalled > 0) {
            drawing.text(
                    Units.count(stalled) + " of " + all + " stalled",
                    label,
                    TextStyle.small(drawing.palette().text()).bold());
        } else {
            drawing.note(all, label);
        }
    }
}
