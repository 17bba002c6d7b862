package contrail.model.export.convert;

import com.google.protobuf.CodedOutputStream;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.MyCode;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.Split;
import contrail.model.topics.stacks.StackQuery;
import contrail.model.topics.stacks.StackQuery.Visitor.Line;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.zip.GZIPOutputStream;

/**
 * Writes stacks with their lines as the gzipped Profile message of pprof's profile.proto. Each sample is labelled with
 * its thread and its recording. A text, function or location is written when it is first used, since the entries of
 * repeated fields may be mixed.
 */
final class PprofWriter {
    // The fields of a profile.
    private static final int SAMPLE_TYPE = 1;
    private static final int SAMPLE = 2;
    private static final int MAPPING = 3;
    private static final int LOCATION = 4;
    private static final int FUNCTION = 5;
    private static final int STRING_TABLE = 6;
    private static final int TIME_NANOS = 9;
    private static final int DURATION_NANOS = 10;
    private static final int COMMENT = 13;

    // The fields of the messages inside it. Mappings, locations and functions all begin with their id.
    private static final int ID = 1;
    private static final int TYPE_NAME = 1;
    private static final int TYPE_UNIT = 2;
    private static final int SAMPLE_LOCATIONS = 1;
    private static final int SAMPLE_VALUE = 2;
    private static final int SAMPLE_LABEL = 3;
    private static final int LABEL_KEY = 1;
    private static final int LABEL_TEXT = 2;
    private static final int MAPPING_HAS_FUNCTIONS = 7;
    private static final int LOCATION_MAPPING = 2;
    private static final int LOCATION_LINE = 4;
    private static final int LINE_FUNCTION = 1;
    private static final int LINE_NUMBER = 2;
    private static final int FUNCTION_NAME = 2;

    private static final int ONLY_MAPPING = 1;

    private record SampleType(String name, String unit) {}

    private final CodedOutputStream out;
    private final SafeText safe;
    private final Map<String, Integer> texts = new HashMap<>();
    private final Map<String, Integer> functions = new HashMap<>();
    private final Map<Line, Integer> locations = new HashMap<>();

    private PprofWriter(OutputStream stream, SafeText safe) {
        this.safe = safe;
        out = CodedOutputStream.newInstance(stream);
    }

    static void write(MeasuredScopes measured, SafeText safe, OutputStream out, DoubleConsumer progress)
            throws IOException {
        Measure measure = measured.measure();
        GZIPOutputStream packed = new GZIPOutputStream(out);
        PprofWriter writer = new PprofWriter(packed, safe);
        TimeRange range = measured.scopes().stream()
                .map(Scope::recordedRange)
                .reduce(TimeRange::union)
                .orElseThrow();
        writer.begin(sampleType(measure), range, measured.notes());
        AtomicLong written = new AtomicLong();
        StackQuery byThread = new StackQuery(measure, Split.THREAD, List.of(), MyCode.NONE);
        for (Scope scope : measured.scopes()) {
            byThread.forEachStack(scope, (stack, weight) -> {
                String thread = Split.groupOf(stack.getLast().method());
                writer.sample(
                        stack.subList(0, stack.size() - 1),
                        weight,
                        thread,
                        scope.recording().name());
                progress.accept(written.addAndGet(weight) / (double) measured.total());
            });
        }
        writer.out.flush();
        packed.finish();
    }

    private static SampleType sampleType(Measure measure) {
        return switch (measure) {
            case CPU -> new SampleType("samples", "count");
            case WALL -> new SampleType("wall_samples", "count");
            case BLOCKED -> new SampleType("blocked", "nanoseconds");
            case STALLED -> new SampleType("stalled", "nanoseconds");
            case CALLS -> new SampleType("calls", "nanoseconds");
            case ALLOCATION -> new SampleType("alloc_space", "bytes");
            case DUMPS -> new SampleType("threads", "count");
        };
    }

    private void begin(SampleType type, TimeRange range, List<String> comments) throws IOException {
        // The format requires that text 0 is empty.
        text("");
        write(SAMPLE_TYPE, new ProtoMessage().number(TYPE_NAME, text(type.name)).number(TYPE_UNIT, text(type.unit)));
        // This tells pprof not to look for a binary to take names from.
        write(MAPPING, new ProtoMessage().number(ID, ONLY_MAPPING).number(MAPPING_HAS_FUNCTIONS, 1));
        out.writeInt64(TIME_NANOS, range.startNanos());
        out.writeInt64(DURATION_NANOS, range.lengthNanos());
        for (String comment : comments) {
            out.writeInt64(COMMENT, text(comment));
        }
    }

    private void sample(List<Line> innermostFirst, long weight, String thread, String recording) throws IOException {
        long[] ids = new long[innermostFirst.size()];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = location(innermostFirst.get(i));
        }
        write(
                SAMPLE,
                new ProtoMessage()
                        .numbers(SAMPLE_LOCATIONS, ids)
                        .number(SAMPLE_VALUE, weight)
                        .message(SAMPLE_LABEL, label("thread", thread))
                        .message(SAMPLE_LABEL, label("recording", recording)));
    }

    private ProtoMessage label(String key, String value) throws IOException {
        return new ProtoMessage().number(LABEL_KEY, text(key)).number(LABEL_TEXT, text(value));
    }

    private int location(Line line) throws IOException {
        Integer id = locations.get(line);
        if (id == null) {
            id = locations.size() + 1;
            locations.put(line, id);
            ProtoMessage place = new ProtoMessage()
                    .number(LINE_FUNCTION, function(line.method()))
                    .number(LINE_NUMBER, Math.max(0, line.line()));
            write(
                    LOCATION,
                    new ProtoMessage()
                            .number(ID, id)
                            .number(LOCATION_MAPPING, ONLY_MAPPING)
                            .message(LOCATION_LINE, place));
        }
        return id;
    }

    /** It gets no system name, or pprof would take "&lt;init&gt;" for a C++ template and drop it. */
    private int function(String name) throws IOException {
        Integer id = functions.get(name);
        if (id == null) {
            id = functions.size() + 1;
            functions.put(name, id);
            write(FUNCTION, new ProtoMessage().number(ID, id).number(FUNCTION_NAME, text(name)));
        }
        return id;
    }

    private int text(String text) throws IOException {
        Integer index = texts.get(text);
        if (index == null) {
            index = texts.size();
            texts.put(text, index);
            out.writeString(STRING_TABLE, safe.of(text));
        }
        return index;
    }

    private void write(int field, ProtoMessage message) throws IOException {
        out.writeByteArray(field, message.toBytes());
    }

    /** One small protocol buffer message, built field by field. */
    private static final class ProtoMessage {
        private static final int BUFFER_BYTES = 64;

        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final CodedOutputStream fields = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);

        ProtoMessage number(int field, long value) throws IOException {
            fields.writeInt64(field, value);
            return this;
        }

        /** Writes a repeated field in its packed form. */
        ProtoMessage numbers(int field, long[] values) throws IOException {
            ProtoMessage packed = new ProtoMessage();
            for (long value : values) {
                packed.fields.writeInt64NoTag(value);
            }
            return message(field, packed);
        }

        ProtoMessage message(int field, ProtoMessage inner) throws IOException {
            fields.writeByteArray(field, inner.toBytes());
            return this;
        }

        byte[] toBytes() throws IOException {
            fields.flush();
            return bytes.toByteArray();
        }
    }
}
