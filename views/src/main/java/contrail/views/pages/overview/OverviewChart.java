package contrail.views.pages.overview;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.Coverage;
import contrail.model.diagnosis.Findings;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.threads.spans.StalledThreads;
import contrail.model.topics.exceptions.ExceptionRate;
import contrail.model.topics.memory.MemorySeries;
import contrail.model.topics.requests.RequestSeries;
import contrail.model.topics.requests.Requests;
import contrail.views.draw.Box;
import contrail.views.draw.ComparingChart;
import contrail.views.draw.Drawing;
import contrail.views.draw.Hit;
import contrail.views.draw.Palette;
import contrail.views.draw.TextStyle;
import contrail.views.time.BaselineOverlay;
import contrail.views.time.TimeAxis;
import contrail.views.time.TimeChart;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The dashboard: stalled threads, CPU load, heap, pauses and exceptions on one time axis, with the findings shaded. */
public record OverviewChart(
        Scope marked, TimeRange view, @Nullable ComparedScopes compared, List<IncidentMark> marks, Stage stage)
        implements TimeChart.OfProcess, ComparingChart {
    /** How much is drawn. */
    enum Stage {
        /** Only what needs no index, for the first picture. */
        OUTLINE,
        TRACKS,
        /** Also the first findings in words, for a picture that leaves the window. */
        EXPLAINED
    }

    private static final double FOOTER_HEIGHT = 20;

    /** In less room than this for each track, the last ones are left out. */
    private static final double SQUEEZED_TRACK_HEIGHT = 38;

    private static final double GREATEST_TRACK_HEIGHT = 230;
    private static final int FEWEST_POOLS = 5;
    private static final int MOST_POOLS = 24;
    private static final int MOST_EXPLAINED = 4;

    /** Draws no findings. */
    public OverviewChart(Scope marked, TimeRange view) {
        this(marked, view, null, List.of(), Stage.TRACKS);
    }

    /** The scope's time and threads with their findings. Runs the rules, so not for the FX thread. */
    public static OverviewChart of(Scope scope, TextOptions options) {
        List<IncidentMark> marks = IncidentMark.of(Findings.of(scope, options));
        return new OverviewChart(scope.with(TimeRange.ALWAYS), scope.recordedRange(), null, marks, Stage.EXPLAINED);
    }

    /** The least height at which every track has its legend. Quick. */
    static double leastHeight(Recording recording) {
        return height(recording, TrackRow.LEAST_HEIGHT, FEWEST_POOLS);
    }

    /** More height than this would add nothing. Quick. */
    static double greatestHeight(Recording recording) {
        return height(
                recording,
                GREATEST_TRACK_HEIGHT,
                Math.min(MOST_POOLS, recording.threads().size()));
    }

    /** Builds the indexes that an outline does without. */
    static void prepare(Recording recording) {
        if (Track.restsOnDumps(recording)) {
            PoolCensus.of(recording);
        } else if (Track.STALLS.hasData(recording)) {
            StalledThreads.of(recording, ThreadFilter.ALL);
        }
        RequestSeries.of(Requests.of(recording));
        MemorySeries.of(recording);
        PauseLengths.of(recording);
        ExceptionRate.of(recording);
    }

    OverviewChart at(Stage other) {
        return new OverviewChart(marked, view, compared, marks, other);
    }

    /** Quick. */
    @Override
    public OverviewChart against(@Nullable ComparedScopes scopes) {
        return new OverviewChart(marked, view, scopes, marks, stage);
    }

    @Override
    public String title() {
        return "Overview";
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        Recording recording = marked.recording();
        Box rest = stage == Stage.EXPLAINED ? explain(drawing, box) : box;
        List<Track> tracks = stage == Stage.OUTLINE ? Track.of(recording) : Track.withRequests(recording);
        List<Track> missing = Track.missing(recording, tracks);
        boolean hasFooter = !missing.isEmpty() || compared != null;
        Box body = rest.top(Math.max(0, rest.height() - (hasFooter ? FOOTER_HEIGHT : 0)));
        double censusHeight = censusHeight(tracks, body);
        if (!tracks.isEmpty()) {
            drawTime(drawing, body.top(body.height() - censusHeight), tracks);
        }
        if (censusHeight > 0 && stage != Stage.OUTLINE) {
            PoolCensus.of(recording).draw(drawing, body.below(body.height() - censusHeight));
        }
        if (hasFooter) {
            drawFooter(drawing, rest.below(body.height()), missing);
        }
    }

    private static double height(Recording recording, double trackHeight, int pools) {
        double census = Track.restsOnDumps(recording) ? PoolCensus.heightFor(pools) : 0;
        return timeHeight(Track.of(recording), trackHeight) + census + FOOTER_HEIGHT;
    }

    /** The height of the ruler, one row of tags and the tracks. */
    private static double timeHeight(List<Track> tracks, double trackHeight) {
        return tracks.isEmpty() ? 0 : TimeAxis.RULER_HEIGHT + IncidentPainter.ROW_HEIGHT + tracks.size() * trackHeight;
    }

    /** The pools take what the tracks can spare, and where there are tracks at most half. */
    private double censusHeight(List<Track> tracks, Box body) {
        if (!Track.restsOnDumps(marked.recording())) {
            return 0;
        } else if (tracks.isEmpty()) {
            return body.height();
        }
        double spare = body.height() - timeHeight(tracks, TrackRow.LEAST_HEIGHT);
        double height = Math.floor(Math.min(spare, body.height() / 2));
        return height < PoolCensus.heightFor(2) ? 0 : height;
    }

    /** Lists the first findings under the numbers of their tags, and returns the box below. */
    private Box explain(Drawing drawing, Box box) {
        Palette palette = drawing.palette();
        Box rest = box.below(6);
        if (marks.isEmpty()) {
            rest = drawing.paragraph(
                    Findings.withoutFinding(Scope.of(marked.recording())),
                    rest.inset(10, 0),
                    TextStyle.of(palette.text()),
                    2);
        }
        for (IncidentMark mark : marks.subList(0, Math.min(MOST_EXPLAINED, marks.size()))) {
            boolean leads = mark.position() == 0;
            if (!leads && rest.height() < leastHeight(marked.recording())) {
                break;
            }
            Box tag = new Box(box.x() + 10, rest.y() + 1, 20, 16);
            drawing.rounded(tag, 3, mark.colour(palette));
            drawing.text(
                    mark.number(),
                    tag,
                    TextStyle.small(Palette.on(mark.colour(palette))).bold().centred());
            Box room = new Box(tag.right() + 8, rest.y(), box.right() - tag.right() - 18, rest.height());
            TextStyle style = TextStyle.of(palette.text());
            rest = drawing.paragraph(mark.headline().first(), room, style.boldIf(leads), leads ? 3 : 2);
            if (leads && !mark.headline().rest().isEmpty()) {
                rest = drawing.paragraph(mark.headline().rest(), rest, style, 3);
            }
            rest = rest.below(4);
        }
        return box.below(rest.y() - box.y());
    }

    private void drawTime(Drawing drawing, Box box, List<Track> tracks) {
        TimeAxis axis = TimeAxis.of(view, box);
        Box belowRuler = axis.ruler(drawing, box, marked.recording());
        IncidentPainter incidents = new IncidentPainter(drawing, axis, belowRuler, marks);
        incidents.shade();
        drawTracks(drawing, axis, belowRuler.below(incidents.height()), tracks);
        incidents.tag();
        // The selection's own shade would muddy the colour of a finding that it covers exactly.
        if (!incidents.outline(marked.range())) {
            axis.selection(drawing, box, marked.range());
        }
    }

    private void drawTracks(Drawing drawing, TimeAxis axis, Box box, List<Track> all) {
        List<Track> tracks = all.subList(0, Math.clamp((long) (box.height() / SQUEEZED_TRACK_HEIGHT), 1, all.size()));
        double least = Math.min(TrackRow.LEAST_HEIGHT, box.height() / tracks.size());
        double spare = box.height() - least * tracks.size();
        double weights = tracks.stream().mapToDouble(Track::weight).sum();
        BaselineOverlay baseline = stage == Stage.OUTLINE ? null : BaselineOverlay.of(compared);
        Box rest = box;
        for (Track track : tracks) {
            double height = Math.floor(least + spare * track.weight() / weights);
            TrackRow row = new TrackRow(drawing, axis, rest.top(height));
            row.name(track);
            if (stage != Stage.OUTLINE || track == Track.CPU) {
                drawTrack(track, row, baseline);
            } else {
                row.figure("Adding up…");
            }
            rest = rest.below(height);
        }
    }

    private void drawTrack(Track track, TrackRow row, @Nullable BaselineOverlay baseline) {
        StateTracks threads = new StateTracks(marked, baseline);
        ProcessTracks process = new ProcessTracks(marked.recording(), baseline);
        switch (track) {
            case DUMPS -> threads.dumps(row);
            case STALLS -> threads.stalls(row);
            case OTHER_JVMS -> threads.otherJvms(row);
            case LOG -> process.log(row);
            case REQUESTS -> process.requests(row);
            case CPU -> process.cpu(row);
            case CALLS -> process.calls(row);
            case EVENTS -> process.events(row);
            case HEAP -> process.heap(row);
            case PAUSES -> process.pauses(row);
            case EXCEPTIONS -> process.exceptions(row);
        }
    }

    private void drawFooter(Drawing drawing, Box line, List<Track> missing) {
        double keyWidth = 0;
        if (compared != null) {
            keyWidth = 90;
            drawing.legend(
                    new Box(line.x() + 4, line.middle() - Drawing.LEGEND_HEIGHT / 2, keyWidth, line.height()),
                    List.of(BaselineOverlay.key(drawing.palette())),
                    "");
        }
        drawMissing(
                drawing,
                missing,
                new Box(line.x() + keyWidth, line.y(), line.width() - keyWidth, line.height()).inset(10, 0));
    }

    /** One line stands for the tracks without data. Its tooltip says how to record them. */
    private void drawMissing(Drawing drawing, List<Track> missing, Box line) {
        String nothing = marked.recording().isPartial() ? "Nothing to draw so far: " : "Nothing to draw: ";
        StringJoiner empty = new StringJoiner(", ", nothing, "").setEmptyValue("");
        StringJoiner unrecorded = new StringJoiner(", ", "Not recorded: ", "").setEmptyValue("");
        Set<String> advice = new LinkedHashSet<>();
        for (Track track : missing) {
            Coverage coverage = marked.facts().coverage(track.topic().orElseThrow());
            if (coverage.recorded()) {
                empty.add(track.title());
            } else {
                unrecorded.add(track.title());
                advice.add(coverage.advice());
            }
        }
        String separator = empty.length() > 0 && unrecorded.length() > 0 ? " · " : "";
        drawing.note(empty + separator + unrecorded, line);
        drawing.probe(line, (_, _) -> new Hit(String.join("\n", advice), null));
    }
}
