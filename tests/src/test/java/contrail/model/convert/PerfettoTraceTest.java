package contrail.model.convert;

import static contrail.fixtures.Constructed.MILLI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import contrail.fixtures.Constructed;
import contrail.fixtures.Examples;
import contrail.fixtures.Incident;
import contrail.fixtures.ReadTrace;
import contrail.fixtures.ReadTrace.Bar;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.Waits;
import contrail.model.data.text.Secrecy;
import contrail.model.export.convert.NothingToWrite;
import contrail.model.export.convert.SafeText;
import contrail.model.export.convert.Slice;
import contrail.model.export.convert.ToolFormat;
import contrail.model.export.convert.TraceEvents;
import contrail.model.export.convert.TrackGroup;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.topics.cpu.CpuSeries;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PerfettoTraceTest {
    private final Recording incident = Incident.recording();

    @Test
    void waitersPointAtTheirHolder() throws Exception {
        ReadTrace trace = read(Scope.of(incident));

        assertThat(trace.arrows())
                .extracting(arrow -> arrow.from().track(), arrow -> arrow.to().track())
                .contains(
                        tuple("worker-1", "holder / holds"),
                        tuple("worker-2", "holder / holds"),
                        tuple("left", "right / holds"),
                        tuple("right", "left / holds"));
        assertThat(trace.arrows()).allMatch(arrow -> arrow.from().name().startsWith("blocked"));
    }

    @Test
    void statesAddUpToTheLanesAndSayWhatIsInferred() throws Exception {
        TimeRange range = Incident.millis(150, 550);
        ReadTrace trace = read(Scope.of(incident).with(range));

        for (String name : Incident.THREADS) {
            Lane lane = Lanes.of(incident).lane(Incident.thread(incident, name));
            for (ThreadState state : EnumSet.complementOf(EnumSet.of(ThreadState.UNKNOWN))) {
                long nanos = trace.on(name).stream()
                        .filter(bar -> bar.details().get("state").asText().equals(state.label()))
                        .mapToLong(Bar::nanos)
                        .sum();
                assertThat(nanos).as(name + " " + state).isEqualTo(lane.nanos(state, range));
            }
        }
        assertThat(trace.on("runner")).extracting(Bar::name).containsOnly("running (inferred)");
        assertThat(trace.on("worker-1")).extracting(Bar::name).containsExactly("blocked on Ledger");
        assertThat(trace.bars()).allMatch(bar -> bar.startNanos() >= 150 * MILLI && bar.endNanos() <= 550 * MILLI);
    }

    @Test
    void aHolderOutsideTheSelectionShowsOnlyItsHolds() throws Exception {
        ReadTrace trace = read(Scope.of(incident).with(ThreadFilter.matching(incident, List.of("worker-1"))));

        assertThat(trace.bars())
                .filteredOn(bar -> !bar.category().equals("pause"))
                .extracting(Bar::track)
                .containsOnly("worker-1", "holder / holds");
    }

    @Test
    void callsKeepTheirDepthAndLength() throws Exception {
        Recording recording = Examples.calls();
        Calls calls = recording.facts().calls().getFirst();

        assertThat(read(Scope.of(recording)).bars())
                .filteredOn(bar -> bar.category().equals("call"))
                .extracting(Bar::depth, Bar::nanos)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, calls.table().size())
                                .mapToObj(row -> tuple(
                                        calls.depth().getInt(row), calls.table().duration(row)))
                                .toList());
    }

    @Test
    void cpuLoadIsACounterInPercent() throws Exception {
        Recording recording = Examples.cpu(4, Double.NaN);
        CpuSeries cpu = new CpuSeries(recording.facts().cpuLoad());

        assertThat(read(Scope.of(recording)).counters())
                .filteredOn(counter -> counter.get("name").asText().equals("JVM CPU"))
                .extracting(counter -> Math.round(counter.at("/args/%").floatValue()))
                .isNotEmpty()
                .containsExactlyElementsOf(cpu.readingsIn(recording.span())
                        .filter(i -> !Float.isNaN(cpu.jvm(i)))
                        .mapToObj(i -> Math.round(100 * cpu.jvm(i)))
                        .toList());
    }

    @Test
    void slicesThatOverlapInAnyWayComeBackUnchanged() throws Exception {
        Random random = new Random(1);
        List<Slice> slices = IntStream.range(0, 500)
                .mapToObj(i -> {
                    long start = random.nextInt(300);
                    return new Slice(new TimeRange(start, start + random.nextInt(20)), "event", "e" + i, Map.of());
                })
                .sorted(Slice.OUTER_FIRST)
                .toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TraceEvents events = new TraceEvents(out, 0, new SafeText(Secrecy.HANDED_ON));
        TrackGroup tracks = new TrackGroup(events, "events", true);
        for (Slice slice : slices) {
            tracks.add(slice);
        }
        tracks.finish();
        events.finish();

        assertThat(ReadTrace.of(out.toByteArray()).bars())
                .extracting(Bar::name, bar -> new TimeRange(bar.startNanos(), bar.endNanos()))
                .containsExactlyInAnyOrderElementsOf(slices.stream()
                        .map(slice -> tuple(slice.name(), slice.range()))
                        .toList());
    }

    @Test
    void namesStayTextAndSecretsAreMasked() throws Exception {

        Recording recording = new Constructed()
                .waited(Waits.Kind.SOCKET_READ, 1, 0, MILLI, "db\"},\n/?password=hunter2", 0)
                .build(1, MILLI);

        assertThat(read(Scope.of(recording)).bars())
                .singleElement()
                .extracting(Bar::name)
                .asString()
                .contains("db\"", " /?")
                .doesNotContain("hunter2");
    }

    @Test
    void aSelectionWithoutDataIsRefused() {
        assertThatThrownBy(() -> read(Scope.of(incident).with(Incident.millis(5000, 6000))))
                .isInstanceOf(NothingToWrite.class)
                .hasMessageContaining("selection");
    }

    private static ReadTrace read(Scope scope) throws IOException, NothingToWrite {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ToolFormat.PERFETTO.prepare(List.of(scope), null, Secrecy.HANDED_ON).writeTo(out, _ -> {});
        return ReadTrace.of(out.toByteArray());
    }
}
