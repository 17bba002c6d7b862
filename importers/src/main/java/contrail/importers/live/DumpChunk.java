package contrail.importers.live;

import contrail.importers.jfr.ChunkHeader;
import contrail.importers.jfr.ChunkWalk;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the thread dumps of one moment as a chunk of {@code jdk.ThreadDump} events. A recording is any row of chunks, each
 * with its own metadata, so every reader takes it. The chunk uses the JVM's clock, by which it is known to be of the same run.
 */
final class DumpChunk {
    private static final int DUMP_EVENT = 20;
    private static final int UTF_8_STRING = 3;
    private static final int SIZE_BYTES = 5;

    /** Readers keep the metadata of the chunk before if the id is the same. A JVM counts its ids up from 0. */
    private static final long METADATA_ID = 1L << 40;

    /** A node of the metadata, with names and values in turn as its attributes. */
    private record Element(String name, List<String> attributes, List<Element> children) {}

    private DumpChunk() {}

    static void write(List<Path> dumps, long epochNanos, ChunkHeader clock, OutputStream out) throws IOException {
        long ticks = clock.ticksAt(epochNanos);
        long eventBytes = 0;
        for (Path dump : dumps) {
            eventBytes += eventStart(dump, ticks).length + Files.size(dump);
        }
        // The pools have no duration, no pools before them, no flags and no content.
        byte[] pools = event(numbers(ChunkWalk.CHECKPOINT, ticks, 0, 0, 0, 0), 0);
        byte[] metadata = event(metadata(ticks), 0);
        long poolsAt = ChunkHeader.BYTES + eventBytes;
        long metadataAt = poolsAt + pools.length;
        ChunkHeader header = ChunkHeader.at(epochNanos, ticks, clock.ticksPerSecond());
        out.write(header.withLayout(metadataAt + metadata.length, poolsAt, metadataAt)
                .toArray());
        for (Path dump : dumps) {
            out.write(eventStart(dump, ticks));
            Files.copy(dump, out);
        }
        out.write(pools);
        out.write(metadata);
    }

    private static byte[] eventStart(Path dump, long ticks) throws IOException {
        long textBytes = Files.size(dump);
        return event(numbers(DUMP_EVENT, ticks, UTF_8_STRING, textBytes), textBytes);
    }

    /** An event begins with its size, here padded to a fixed width because it counts itself. */
    private static byte[] event(ByteArrayOutputStream body, long bytesToFollow) {
        ByteArrayOutputStream event = new ByteArrayOutputStream();
        long size = SIZE_BYTES + body.size() + bytesToFollow;
        for (int i = 0; i < SIZE_BYTES; i++) {
            int more = i < SIZE_BYTES - 1 ? 0x80 : 0;
            event.write((int) ((size >>> (7 * i)) & 0x7F) | more);
        }
        event.writeBytes(body.toByteArray());
        return event.toByteArray();
    }

    private static ByteArrayOutputStream metadata(long ticks) {
        List<String> strings = new ArrayList<>();
        ByteArrayOutputStream tree = new ByteArrayOutputStream();
        writeElement(types(), strings, tree);
        ByteArrayOutputStream body = numbers(ChunkWalk.METADATA, ticks, 0, METADATA_ID, strings.size());
        for (String string : strings) {
            byte[] bytes = string.getBytes(StandardCharsets.UTF_8);
            writeNumber(UTF_8_STRING, body);
            writeNumber(bytes.length, body);
            body.writeBytes(bytes);
        }
        body.writeBytes(tree.toByteArray());
        return body;
    }

    private static Element types() {
        String annotation = "java.lang.annotation.Annotation";
        Element text = field("value", "11");
        Element inTicks = new Element("annotation", List.of("class", "12", "value", "TICKS"), List.of());
        Element startTime = field("startTime", "10", label("Start Time"), inTicks);
        Element result = field("result", "11", label("Thread Dump"));
        List<Element> types = List.of(
                new Element("class", List.of("name", "long", "id", "10"), List.of()),
                new Element("class", List.of("name", "java.lang.String", "id", "11"), List.of()),
                subtype("jdk.jfr.Timestamp", 12, annotation, text),
                subtype("jdk.jfr.Label", 13, annotation, text),
                subtype("jdk.ThreadDump", DUMP_EVENT, "jdk.jfr.Event", label("Thread Dump"), startTime, result));
        Element region = new Element("region", List.of("locale", "en", "gmtOffset", "0"), List.of());
        return new Element("root", List.of(), List.of(new Element("metadata", List.of(), types), region));
    }

    private static Element subtype(String name, int id, String superType, Element... members) {
        List<String> attributes = List.of("name", name, "id", Integer.toString(id), "superType", superType);
        return new Element("class", attributes, List.of(members));
    }

    private static Element field(String name, String typeId, Element... annotations) {
        return new Element("field", List.of("name", name, "class", typeId), List.of(annotations));
    }

    private static Element label(String text) {
        return new Element("annotation", List.of("class", "13", "value", text), List.of());
    }

    private static void writeElement(Element element, List<String> strings, ByteArrayOutputStream out) {
        writeReference(element.name(), strings, out);
        writeNumber(element.attributes().size() / 2, out);
        element.attributes().forEach(string -> writeReference(string, strings, out));
        writeNumber(element.children().size(), out);
        element.children().forEach(child -> writeElement(child, strings, out));
    }

    private static void writeReference(String string, List<String> strings, ByteArrayOutputStream out) {
        if (!strings.contains(string)) {
            strings.add(string);
        }
        writeNumber(strings.indexOf(string), out);
    }

    private static ByteArrayOutputStream numbers(long... numbers) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (long number : numbers) {
            writeNumber(number, out);
        }
        return out;
    }

    /** Seven bits a byte, the lowest first. A ninth byte holds eight. */
    private static void writeNumber(long number, ByteArrayOutputStream out) {
        long rest = number;
        for (int i = 0; i < Long.BYTES && (rest >>> 7) != 0; i++) {
            out.write((int) (rest & 0x7F) | 0x80);
            rest >>>= 7;
        }
        out.write((int) rest);
    }
}
