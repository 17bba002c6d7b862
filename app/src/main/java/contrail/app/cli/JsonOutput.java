package contrail.app.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import contrail.model.Problem;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams results as one JSON object. With several recordings, each row says which it is from. */
final class JsonOutput {
    private JsonOutput() {}

    static void write(List<Result> results, List<Problem> problems, PrintWriter out) throws IOException {
        try (JsonGenerator json = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .createGenerator(out)
                .useDefaultPrettyPrinter()) {
            json.writeStartObject();
            Map<String, Object> values = new TreeMap<>();
            results.forEach(
                    result -> result.values().forEach((key, value) -> values.merge(key, value, JsonOutput::combine)));
            for (Map.Entry<String, Object> value : values.entrySet()) {
                json.writeFieldName(value.getKey());
                value(json, value.getValue());
            }
            for (int i = 0;
                    !results.isEmpty() && i < results.getFirst().listings().size();
                    i++) {
                if (!results.getFirst().listings().get(i).key().equals(SummaryCommand.COUNTS)) {
                    json.writeArrayFieldStart(
                            results.getFirst().listings().get(i).key());
                    for (Result result : results) {
                        rows(json, result.labelled(result.listings().get(i), results.size() > 1));
                    }
                    json.writeEndArray();
                }
            }
            json.writeArrayFieldStart("problems");
            rows(
                    json,
                    Listing.of("", "", problems)
                            .with("source", "", Cell.TEXT, Problem::source)
                            .with("message", "", Cell.TEXT, Problem::message));
            json.writeEndArray();
            json.writeEndObject();
        }
        out.println();
    }

    private static Object combine(Object first, Object second) {
        return switch (first) {
            case Long number -> number + (Long) second;
            case Boolean flag -> flag || (Boolean) second;
            case List<?> items ->
                Stream.concat(items.stream(), ((List<?>) second).stream())
                        .distinct()
                        .toList();
            case String text -> text + " " + second;
            default -> first;
        };
    }

    private static <T> void rows(JsonGenerator json, Listing<T> listing) throws IOException {
        List<Listing.Attribute<T>> columns = listing.keyedColumns();
        for (T row : listing.rows()) {
            json.writeStartObject();
            String open = "";
            for (Listing.Attribute<T> column : columns) {
                int dot = column.key().indexOf('.');
                if (!open.isEmpty() && !column.key().startsWith(open)) {
                    json.writeEndObject();
                    open = "";
                }
                if (dot >= 0 && open.isEmpty()) {
                    open = column.key().substring(0, dot + 1);
                    json.writeObjectFieldStart(open.substring(0, dot));
                }
                json.writeFieldName(column.key().substring(dot + 1));
                value(json, column.cell().plain(column.value(row)));
            }
            if (!open.isEmpty()) {
                json.writeEndObject();
            }
            json.writeEndObject();
        }
    }

    private static void value(JsonGenerator json, @Nullable Object value) throws IOException {
        switch (value) {
            case Map<?, ?> members -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> member : members.entrySet()) {
                    json.writeFieldName(String.valueOf(member.getKey()));
                    value(json, member.getValue());
                }
                json.writeEndObject();
            }
            case Collection<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    value(json, item);
                }
                json.writeEndArray();
            }
            case null, default -> json.writeObject(value);
        }
    }
}
