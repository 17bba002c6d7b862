package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Collector;
import contrail.importers.files.Input;
import contrail.importers.files.LogLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever a collector wraps around a dump's lines comes off again. */
class LogLinesTest {
    private static final List<String> OTHER_OUTPUT = List.of(
            "",
            "Started in 3.2 s",
            "  {\"orders\": [1, 2]}",
            "12 of \"13\" done",
            "java.io.IOException: closed",
            "\tat shop.Door.open(Door.java:3)");

    @Provide
    Arbitrary<List<String>> outputs() {
        Arbitrary<String> names = Arbitraries.strings()
                .withChars("abP F-_#012:|[]{}é/.")
                .ofMinLength(1)
                .ofMaxLength(30);
        Arbitrary<List<String>> threads = Combinators.combine(
                        names, Arbitraries.integers().between(1, 4), Arbitraries.of(OTHER_OUTPUT))
                .as(LogLinesTest::thread);
        return threads.list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .map(parts -> parts.stream().flatMap(List::stream).toList());
    }

    private static List<String> thread(String name, int depth, String after) {
        List<String> lines = new ArrayList<>();
        lines.add("\"" + name + "\" #" + depth + " prio=5 os_prio=0 tid=0x00007f01 nid=0x2a runnable");
        lines.add("   java.lang.Thread.State: RUNNABLE");
        lines.addAll(Collections.nCopies(depth, "\tat shop.Till.count(Till.java:" + depth + ")"));
        lines.add(after);
        return lines;
    }

    @Property(tries = 300, seed = "15")
    void linesComeBackAsWritten(
            @ForAll("outputs") List<String> output, @ForAll Collector collector, @ForAll boolean crlf)
            throws IOException {
        assertThat(unwrap(collector.wrap(output), crlf ? "\r\n" : "\n")).isEqualTo(output);
    }

    @Property(tries = 200, seed = "15")
    void servicesComeApart(
            @ForAll("outputs") List<String> first,
            @ForAll("outputs") List<String> second,
            @ForAll Collector collector,
            @ForAll long seed)
            throws IOException {
        List<String> log = new ArrayList<>();
        Random random = new Random(seed);
        List<Iterator<String>> services = List.of(first.iterator(), second.iterator(), OTHER_OUTPUT.iterator());
        log.addAll(collector.wrap(services.getFirst().next(), 0, 0));
        while (services.stream().anyMatch(Iterator::hasNext)) {
            // A log that does not name its services has one after the other.
            int service = collector.namesService() ? random.nextInt(services.size()) : firstUnfinished(services);
            if (services.get(service).hasNext()) {
                log.addAll(collector.wrap(services.get(service).next(), service, log.size()));
            }
        }
        List<String> expected = new ArrayList<>(first);
        expected.addAll(second);
        expected.addAll(collector.namesService() ? List.of() : OTHER_OUTPUT);
        assertThat(unwrap(log, "\n")).isEqualTo(expected);
    }

    @Property(tries = 100, seed = "15")
    void aPlainDumpIsLeftAlone(@ForAll("outputs") List<String> output) throws IOException {
        assertThat(unwrap(output, "\n")).isEqualTo(output);
    }

    private static int firstUnfinished(List<Iterator<String>> services) {
        return IntStream.range(0, services.size())
                .filter(i -> services.get(i).hasNext())
                .findFirst()
                .orElseThrow();
    }

    private static List<String> unwrap(List<String> log, String lineEnd) throws IOException {
        Path file = Files.writeString(Files.createTempFile("collected", ".log"), String.join(lineEnd, log) + lineEnd);
        List<String> lines = new ArrayList<>();
        try (LogLines reader =
                new LogLines(Input.of(file, Files.readAttributes(file, BasicFileAttributes.class), true))) {
            while (reader.advance()) {
                lines.add(reader.text());
            }
        } finally {
            Files.delete(file);
        }
        return lines;
    }

    @Property(seed = "15")
    void aWrappedDumpAfterManyPlainOnesIsUnwrapped(@ForAll Collector collector) throws IOException {
        List<String> plain = IntStream.range(0, 300)
                .boxed()
                .flatMap(i -> thread("worker-" + i, 2, "").stream())
                .toList();
        List<String> late = thread("late", 3, "");
        List<String> log = new ArrayList<>(plain);
        log.addAll(collector.wrap(late));
        assertThat(unwrap(log, "\n")).startsWith(plain.getFirst()).containsSequence(late.subList(0, 5));
    }
}
