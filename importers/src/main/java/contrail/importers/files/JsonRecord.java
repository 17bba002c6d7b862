package contrail.importers.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import contrail.model.data.EpochNanos;
import contrail.model.data.table.Column;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One record of a log that is written as JSON.
 *
 * @param time when it was written, in ISO 8601; "0" if it does not say
 * @param writer the values that tell the container, process or stream from others in the log
 * @param isPartial whether Docker cut the line here, so that the writer's next record continues it
 */
record JsonRecord(String time, String writer, String message, boolean isPartial) {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    // Field names in lower case, without "@", "_" and ".". The earlier name is preferred.
    private static final List<String> MESSAGE =
            List.of("log", "message", "msg", "textpayload", "body", "line", "text", "content", "m");
    private static final List<String> TIME =
            List.of("time", "timestamp", "ts", "t", "date", "realtimetimestamp", "timemillis");
    private static final List<String> WRITER =
            List.of("host", "hostname", "podname", "containername", "logstreamname", "pid", "stream");

    private static final Pattern NOT_IN_WORD = Pattern.compile("\\W");
    private static final Pattern ISO_IN_UTC = Pattern.compile("[\\d-]{10}T[\\d:.]++Z");
    private static final Pattern SINCE_1970 = Pattern.compile("[1-8]\\d{9}\\.?\\d{0,9}");

    /** Docker cuts lines at 16 KiB, which is at least this many characters. */
    private static final int SHORTEST_PARTIAL = 4_096;

    /** Empty if the text is no JSON object, or one without a message, such as a dump that is itself JSON. */
    static Optional<JsonRecord> parse(String json) {
        Map<String, String> fields = fieldsOf(json);
        String message = messageOf(fields);
        if (message == null) {
            return Optional.empty();
        }
        String time = first(fields, TIME);
        StringJoiner writer = new StringJoiner(" ");
        for (String name : WRITER) {
            if (fields.get(name) instanceof String value) {
                writer.add("w" + NOT_IN_WORD.matcher(value).replaceAll("-"));
            }
        }
        boolean isDockers = fields.containsKey("log") && fields.containsKey("stream");
        boolean isPartial = isDockers && message.length() >= SHORTEST_PARTIAL && !message.endsWith("\n");
        return Optional.of(new JsonRecord(time == null ? "0" : isoTime(time), writer.toString(), message, isPartial));
    }

    /** A logger may put a whole dump into a field of any name. */
    private static @Nullable String messageOf(Map<String, String> fields) {
        for (String value : fields.values()) {
            boolean hasManyLines = value.indexOf('\n') != value.lastIndexOf('\n');
            if (hasManyLines && value.lines().anyMatch(DumpLandmarks::isHeading)) {
                return value;
            }
        }
        return first(fields, MESSAGE);
    }

    private static @Nullable String first(Map<String, String> fields, List<String> names) {
        for (String name : names) {
            if (fields.get(name) instanceof String value) {
                return value;
            }
        }
        return null;
    }

    /** Returns the first plain value of each name, at any depth outside of arrays. */
    private static Map<String, String> fieldsOf(String json) {
        Map<String, String> fields = new LinkedHashMap<>();
        try (JsonParser parser = JSON.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_ARRAY) {
                    parser.skipChildren();
                } else if ((token == JsonToken.VALUE_STRING || token.isNumeric()) && parser.currentName() != null) {
                    fields.putIfAbsent(plainName(parser.currentName()), parser.getText());
                }
            }
        } catch (IOException e) {
            return Map.of();
        }
        return fields;
    }

    private static String plainName(String name) {
        return name.toLowerCase(Locale.ROOT).replace("@", "").replace("_", "").replace(".", "");
    }

    /** A count since 1970 may be of seconds or of any finer unit. Its first ten digits are the seconds. */
    private static String isoTime(String value) {
        if (ISO_IN_UTC.matcher(value).matches()) {
            return value;
        }
        long nanos = PrefixTime.nanos(value);
        if (SINCE_1970.matcher(value).matches()) {
            String digits = value.replace(".", "");
            nanos = Long.parseLong(digits + "0".repeat(19 - digits.length()));
        }
        return nanos == Column.ABSENT ? "0" : EpochNanos.toInstant(nanos).toString();
    }
}
