package contrail.model.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import contrail.fixtures.Constructed;
import contrail.fixtures.Converter;
import contrail.fixtures.Examples;
import contrail.fixtures.Incident;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.data.facts.Waits;
import contrail.model.data.text.Secrecy;
import contrail.model.export.convert.Conversion;
import contrail.model.export.convert.ToolFormat;
import contrail.model.topics.stacks.CallTree.HotMethod;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import io.opentelemetry.proto.profiles.v1experimental.Profile;
import io.opentelemetry.proto.profiles.v1experimental.Sample;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.zip.GZIPInputStream;
import one.convert.Arguments;
import one.convert.FlameGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Reads the files back with others' readers: async-profiler's for collapsed stacks, and for pprof OpenTelemetry's
 * generated classes, whose experimental profile is pprof's with fields added.
 */
class StackFormatsTest {
    @ParameterizedTest
    @EnumSource(names = {"CPU", "BLOCKED", "STALLED", "CALLS", "DUMPS"})
    void everyMethodWeighsWhatStacksSays(Measure measure) throws Exception {
        Scope whole = Scope.of(Incident.recording());
        for (Scope scope : List.of(whole, whole.with(Incident.millis(150, 950)))) {
            List<HotMethod> expected = HotMethods.of(scope, measure).methods();

            assertThat(expected).isNotEmpty();
            assertThat(pprofMethods(scope, measure).values()).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(collapsedMethods(scope, measure).values()).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void pprofHasLinesThreadsAndAUnit() throws Exception {
        Profile profile = pprof(Scope.of(Incident.recording()), Measure.BLOCKED);

        assertThat(profile.getStringTable(0)).isEmpty();
        assertThat(profile.getStringTable((int) profile.getSampleType(0).getUnit()))
                .isEqualTo("nanoseconds");
        assertThat(profile.getSampleList())
                .extracting(sample ->
                        profile.getStringTable((int) sample.getLabel(0).getStr()))
                .containsOnly("worker-1", "worker-2");
        assertThat(pprof(Scope.of(Incident.recording()), Measure.CPU).getLocationList())
                .extracting(location -> location.getLine(0).getLine())
                .containsOnly(42L);
    }

    @Test
    void namesCannotBreakALineOrGiveAwayASecret() throws Exception {
        Recording recording = new Constructed()
                .in("a.B.x;y\nz 7", "a.B.password=hunter2")
                .waited(Waits.Kind.MONITOR_ENTER, 1, 0, 500, "a.Lock", 2)
                .build(2, 1000);

        Map<String, HotMethod> methods = collapsedMethods(Scope.of(recording), Measure.BLOCKED);
        assertThat(methods.keySet()).hasSize(2).contains("a.B.x:y z_7").noneMatch(name -> name.contains("hunter2"));
        assertThat(methods.values()).extracting(HotMethod::total).containsOnly(500L);
        assertThat(pprofMethods(Scope.of(recording), Measure.BLOCKED).keySet())
                .contains("a.B.x;y z 7")
                .noneMatch(name -> name.contains("hunter2"));
    }

    @Test
    void whatWasNotRecordedIsRefusedWithAdvice() {
        Scope scope = Scope.of(Examples.notRecording(Topic.ALLOCATION, "Turn it on."));

        assertThatThrownBy(() -> ToolFormat.PPROF.prepare(List.of(scope), Measure.ALLOCATION, Secrecy.HANDED_ON))
                .hasMessage("Allocation: not recorded. Turn it on.");
    }

    @ParameterizedTest
    @EnumSource(ToolFormat.class)
    void anInterruptStopsTheWriting(ToolFormat format) throws Exception {
        Conversion conversion = format.prepare(List.of(Scope.of(Incident.recording())), null, Secrecy.HANDED_ON);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> conversion.writeTo(OutputStream.nullOutputStream(), _ -> {}))
                    .isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    private static Map<String, HotMethod> pprofMethods(Scope scope, Measure measure) throws Exception {
        Profile profile = pprof(scope, measure);
        Map<Long, String> functions = new HashMap<>();
        profile.getFunctionList()
                .forEach(function -> functions.put(function.getId(), profile.getStringTable((int) function.getName())));
        Map<Long, String> locations = new HashMap<>();
        profile.getLocationList()
                .forEach(location -> locations.put(
                        location.getId(), functions.get(location.getLine(0).getFunctionIndex())));
        Map<String, HotMethod> methods = new TreeMap<>();
        for (Sample sample : profile.getSampleList()) {
            Converter.addStack(
                    methods,
                    sample.getLocationIndexList().reversed().stream()
                            .map(locations::get)
                            .toList(),
                    sample.getValue(0));
        }
        return methods;
    }

    private static Profile pprof(Scope scope, Measure measure) throws Exception {
        return Profile.parseFrom(
                new GZIPInputStream(new ByteArrayInputStream(written(ToolFormat.PPROF, scope, measure))));
    }

    private static Map<String, HotMethod> collapsedMethods(Scope scope, Measure measure) throws Exception {
        Arguments arguments = new Arguments();
        arguments.output = "collapsed";
        FlameGraph reader = new FlameGraph(arguments);
        reader.parseCollapsed(new StringReader(new String(written(ToolFormat.COLLAPSED, scope, measure), UTF_8)));
        // The reader's tree is private, so it is asked to write out what it understood.
        ByteArrayOutputStream understood = new ByteArrayOutputStream();
        reader.dump(understood);
        Map<String, HotMethod> methods = new TreeMap<>();
        for (String line : understood.toString(UTF_8).lines().toList()) {
            int space = line.lastIndexOf(' ');
            String frames = line.substring(0, space).replaceAll("_\\[\\w]", "");
            Converter.addStack(methods, List.of(frames.split(";", -1)), Long.parseLong(line.substring(space + 1)));
        }
        return methods;
    }

    private static byte[] written(ToolFormat format, Scope scope, Measure measure) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        format.prepare(List.of(scope), measure, Secrecy.HANDED_ON).writeTo(out, _ -> {});
        return out.toByteArray();
    }
}
