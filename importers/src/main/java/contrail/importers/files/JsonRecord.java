package contrail.importers.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import contrail.model.EpochNanos;
import contrail.model.table.Column;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    /** Docker cuts lines at 16 KiB, which is at least this many characters. */
    private static final int SHORTEST_PARTIAL = 4_096;

    /** Empty if the text is no JSON object, or one without a message, such as a dump that is itself JSON. */
    static Optional<JsonRecord> parse(String json) {
        Map<String, String> fields = fieldsOf(json);
        Optional<String> message = fields.values().stream()
                .filter(JsonRecord::holdsDump)
                .findFirst()
                .or(() -> values(fields, MESSAGE).findFirst());
        String time = values(fields, TIME).findFirst().map(JsonRecord::isoTime).orElse("0");
        String writer = values(fields, WRITER)
                .map(value -> "w" + value.replaceAll("\\W", "-"))
                .collect(Collectors.joining(" "));
        boolean isDockers = fields.containsKey("log") && fields.containsKey("stream");
        return message.map(text -> new JsonRecord(
                time, writer, text, isDockers && text.length() >= SHORTEST_PARTIAL && !text.endsWith("\n")));
    }

    private static boolean holdsDump(String value) {
        return value.contains("\n") && value.lines().anyMatch(DumpLandmarks::isHeading);
    }

    private static Stream<String> values(Map<String, String> fields, List<String> names) {
        return names.stream().map(fields::get).filter(Objects::nonNull);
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
        long nanos = PrefixTime.nanos(value);
        if (nanos == Column.ABSENT && value.matches("[1-8]\\d{9}\\.?\\d{0,9}")) {
            String digits = value.replace(".", "");
            nanos = Long.parseLong(digits + "0".repeat(19 - digits.length()));
        }
        return nanos == Column.ABSENT ? "0" : EpochNanos.toInstant(nanos).toString();
    }
}
