package contrail.model.export.convert;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import contrail.model.Cancellation;
import contrail.model.data.EpochNanos;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/**
 * Streams the JSON of the Trace Event Format. A track is what the format calls a thread. Times are written as
 * microseconds since an origin, because a reader's doubles cannot hold nanoseconds since 1970.
 */
public final class TraceEvents {
    private static final int NANOS_AS_DECIMALS = 3;

    private final JsonGenerator json;
    private final long originNanos;
    private final SafeText safe;
    private int lastId;
    private int process;
    private long lastFlow;

    public TraceEvents(OutputStream out, long originNanos, SafeText safe) throws IOException {
        this.safe = safe;
        this.originNanos = originNanos;
        json = new JsonFactory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
        json.writeStartObject();
        json.writeArrayFieldStart("traceEvents");
    }

    /** All that follows belongs to this process. */
    void startProcess(String name) throws IOException {
        process = ++lastId;
        describe("process_name", process, "name", name);
    }

    /** Returns the new track's id. Tracks are shown in the order in which they are added. */
    int addTrack(String name) throws IOException {
        int track = ++lastId;
        describe("thread_name", track, "name", name);
        describe("thread_sort_index", track, "sort_index", track);
        return track;
    }

    /** A slice that holds no others. */
    void slice(int track, Slice slice) throws IOException {
        if (slice.range().lengthNanos() == 0) {
            instant(track, slice);
        } else {
            begin(track, slice);
            end(track, slice.range().endNanos());
        }
    }

    /** Unlike a start with a duration, a start and an end cannot be rounded into the next slice. */
    void begin(int track, Slice slice) throws IOException {
        open("B", track, slice.range().startNanos());
        name(slice.category(), slice.name());
        closeWith(slice.details());
    }

    void end(int track, long nanos) throws IOException {
        open("E", track, nanos);
        json.writeEndObject();
    }

    void counter(String name, String unit, long nanos, Number value) throws IOException {
        open("C", process, nanos);
        name("counter", name);
        closeWith(Map.of(unit, value));
    }

    /** Joins the slices that lie at this time on the two tracks. */
    void flow(String name, long nanos, int fromTrack, int toTrack) throws IOException {
        lastFlow++;
        open("s", fromTrack, nanos);
        name("holder", name);
        json.writeNumberField("id", lastFlow);
        json.writeEndObject();
        open("f", toTrack, nanos);
        name("holder", name);
        json.writeNumberField("id", lastFlow);
        // Without this the flow would end at the next slice, and not at the enclosing one.
        json.writeStringField("bp", "e");
        json.writeEndObject();
    }

    public void finish() throws IOException {
        json.writeEndArray();
        json.writeObjectFieldStart("metadata");
        json.writeStringField("timeZero", EpochNanos.toInstant(originNanos).toString());
        json.writeEndObject();
        json.writeEndObject();
        json.close();
    }

    private void instant(int track, Slice slice) throws IOException {
        open("i", track, slice.range().startNanos());
        name(slice.category(), slice.name());
        json.writeStringField("s", "t");
        closeWith(slice.details());
    }

    private void describe(String what, int track, String key, Object value) throws IOException {
        open("M", track, originNanos);
        json.writeStringField("name", what);
        closeWith(Map.of(key, value));
    }

    private void open(String phase, int track, long nanos) throws IOException {
        Cancellation.check();
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeNumberField("pid", process);
        json.writeNumberField("tid", track);
        json.writeNumberField("ts", BigDecimal.valueOf(nanos - originNanos, NANOS_AS_DECIMALS));
    }

    private void name(String category, String name) throws IOException {
        json.writeStringField("cat", category);
        json.writeStringField("name", safe.of(name));
    }

    /** The keys are sorted, so that the same selection always gives the same bytes. */
    private void closeWith(Map<String, Object> details) throws IOException {
        json.writeObjectFieldStart("args");
        for (Map.Entry<String, Object> detail : new TreeMap<>(details).entrySet()) {
            Object value = detail.getValue();
            json.writeObjectField(detail.getKey(), value instanceof String text ? safe.of(text) : value);
        }
        json.writeEndObject();
        json.writeEndObject();
    }
}
