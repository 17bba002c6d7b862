package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Converter;
import contrail.fixtures.Profiled;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Recording;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventTable;
import contrail.model.topics.stacks.CallTree.HotMethod;
import contrail.model.topics.stacks.FrameNames;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds {@code stacks} to async-profiler's converter, method by method and without tolerance. On HotSpot's recordings the
 * converter counts three things that Contrail leaves out on purpose, so the corpus test adds exactly those back.
 */
class StacksAgreementTest {
    /** The converter reads only version 2 of the format. */
    private static final int VERSION_BYTE = 5;

    @TempDir
    Path scratch;

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aFreshProfileAgreesOnCpuWallClockAndAllocation() throws Exception {
        Path file = Profiled.record(scratch, "event=itimer,interval=2ms,wall=10ms,alloc=64k");
        assertFoundAndSame(stacks(file, "cpu"), Converter.methods(file, scratch, "--cpu"));
        assertFoundAndSame(stacks(file, "wall"), Converter.methods(file, scratch, "--wall"));
        assertFoundAndSame(stacks(file, "allocation"), Converter.methods(file, scratch, "--alloc", "--total"));
    }

    @TestFactory
    Stream<DynamicTest> publicRecordingsAgree() throws IOException {
        assumeTrue(System.getProperty("contrail.corpus") != null, "contrail.corpus is not set");
        Path folder = Path.of(System.getProperty("contrail.corpus"), "recordings");
        return Files.readAllLines(folder.resolve("expected.tsv")).stream()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf('\t')))
                .map(name -> DynamicTest.dynamicTest(name, () -> assertAgrees(folder.resolve(name))));
    }

    private void assertAgrees(Path packed) throws IOException {
        byte[] bytes = unpacked(packed);
        assumeTrue(bytes[VERSION_BYTE] == 2, "The converter does not read this version");
        Path file = Files.write(scratch.resolve("plain.jfr"), bytes);
        List<Recording> recordings =
                Importers.load(LoadRequest.of(List.of(file))).recordings();

        // Unfiltered, the converter adds up every kind of sample. Before version 3 its profiler did not tell them
        // apart.
        Map<String, HotMethod> sampled = stacks(file, "cpu");
        if (!isFromDatadog(recordings, Samples.Kind.WALL)) {
            stacks(file, "wall").values().forEach(method -> Converter.add(sampled, method));
        }
        recordings.forEach(recording -> addNativeSamples(recording, sampled));
        if (!isFromDatadog(recordings, Samples.Kind.CPU)) {
            assertSame(sampled, Converter.methods(file, scratch));
        }
        if (packed.getFileName().toString().matches("asprof[3-9].*")) {
            assertSame(stacks(file, "cpu"), Converter.methods(file, scratch, "--cpu"));
            assertSame(stacks(file, "wall"), Converter.methods(file, scratch, "--wall"));
        }
        if (!isFromDatadog(recordings, Samples.Kind.ALLOCATION)) {
            Map<String, HotMethod> allocated = stacks(file, "allocation");
            recordings.forEach(recording -> addSurplusAllocation(recording, allocated));
            assertSame(allocated, Converter.methods(file, scratch, "--alloc", "--total"));
        }
    }

    private static void assertFoundAndSame(Map<String, HotMethod> ours, Map<String, HotMethod> theirs) {
        assertThat(theirs).isNotEmpty();
        assertSame(ours, theirs);
    }

    private static void assertSame(Map<String, HotMethod> ours, Map<String, HotMethod> theirs) {
        Stream<String> names =
                Stream.concat(ours.keySet().stream(), theirs.keySet().stream()).distinct();
        assertThat(names.filter(name -> !Objects.equals(ours.get(name), theirs.get(name)))
                        .map(name -> ours.get(name) + " against " + theirs.get(name))
                        .limit(10))
                .isEmpty();
    }

    /** The converter does not know Datadog's own types of event. */
    private static boolean isFromDatadog(List<Recording> recordings, Samples.Kind kind) {
        return recordings.stream()
                .flatMap(recording -> recording.facts().samples(kind).stream())
                .anyMatch(samples -> samples.table().type().name().startsWith("datadog."));
    }

    /** A thread in native code is mostly waiting, as in a poll, so its samples are no CPU time. */
    private static void addNativeSamples(Recording recording, Map<String, HotMethod> methods) {
        recording.facts().samples(Samples.Kind.NATIVE).forEach(samples -> addRows(samples.table(), _ -> 1, methods));
    }

    /** Two samplers of the same allocations count them twice, and a thread's first sample includes its past. */
    private static void addSurplusAllocation(Recording recording, Map<String, HotMethod> methods) {
        for (Samples samples : recording.facts().samples(Samples.Kind.ALLOCATION)) {
            EventTable used = samples.table();
            if (used.type().name().equals("jdk.ObjectAllocationSample")) {
                addRows(
                        used,
                        row -> number(used, "weight", row) - samples.weight().get(row),
                        methods);
                for (EventTable table : recording.tables()) {
                    if (table.type().name().equals("jdk.ObjectAllocationInNewTLAB")) {
                        addRows(table, row -> number(table, "tlabSize", row), methods);
                    } else if (table.type().name().equals("jdk.ObjectAllocationOutsideTLAB")) {
                        addRows(table, row -> number(table, "allocationSize", row), methods);
                    }
                }
            }
        }
    }

    private static long number(EventTable table, String field, int row) {
        return table.column(table.type().fields().get(table.type().indexOf(field)))
                .get(row);
    }

    private static void addRows(EventTable table, IntToLongFunction weightOfRow, Map<String, HotMethod> methods) {
        Map<Integer, Long> weights = new HashMap<>();
        IntStream.range(0, table.size())
                .forEach(row -> weights.merge(table.stack(row), weightOfRow.applyAsLong(row), Long::sum));
        weights.forEach((stack, weight) -> Converter.addStack(
                methods,
                table.symbols().frames(stack).reversed().stream()
                        .map(frame -> FrameNames.of(frame.method()))
                        .toList(),
                weight));
        methods.keySet().removeIf(StacksAgreementTest::isMarker);
    }

    private static Map<String, HotMethod> stacks(Path file, String measure) throws IOException {
        Map<String, HotMethod> methods = new TreeMap<>();
        for (JsonNode row : Cli.json("stacks", "--measure", measure, file).get("methods")) {
            Converter.add(
                    methods,
                    new HotMethod(
                            row.get("name").asText(),
                            row.get("self").asLong(),
                            row.get("total").asLong()));
        }
        methods.keySet().removeIf(StacksAgreementTest::isMarker);
        return methods;
    }

    /** The converter does not show that a stack is cut or missing. */
    private static boolean isMarker(String name) {
        return name.equals("[truncated stack]") || name.equals("[no stack recorded]");
    }

    private static byte[] unpacked(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        InputStream packed = new ByteArrayInputStream(bytes);
        return switch (bytes[0]) {
            case 0x1F -> new GZIPInputStream(packed).readAllBytes();
            case 0x04 -> new LZ4FrameInputStream(packed).readAllBytes();
            case 'P' -> {
                ZipInputStream zip = new ZipInputStream(packed);
                zip.getNextEntry();
                yield zip.readAllBytes();
            }
            default -> bytes;
        };
    }
}
