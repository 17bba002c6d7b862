package contrail.app.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import contrail.model.TextOptions;
import contrail.model.data.Problem;
import contrail.model.data.table.Column;
import contrail.model.diagnosis.Summary;
import contrail.model.schema.Attribute;
import contrail.model.schema.Listing;
import contrail.model.schema.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams results as one JSON object. With several recordings, each row says which it is from. */
record JsonOutput(JsonGenerator json, TextOptions options, boolean dotsNest) {

    static void write(List<Result> results, List<Problem> problems, TextOptions options, PrintWriter out)
            throws IOException {
        write(results, problems, options, true, out);
    }

    /** For columns that a user has named, in which a dot means nothing. */
    static void writeFlat(Listing<?> listing, List<Problem> problems, TextOptions options, PrintWriter out)
            throws IOException {
        write(List.of(new Result("", List.of(), Map.of(), List.of(listing))), problems, options, false, out);
    }

    private static void write(
            List<Result> results, List<Problem> problems, TextOptions options, boolean dotsNest, PrintWriter out)
            throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build();
        try (JsonGenerator json = factory.createGenerator(out).useDefaultPrettyPrinter()) {
            JsonOutput output = new JsonOutput(json, options, dotsNest);
            json.writeStartObject();
            output.values(results);
            output.listings(results);
            json.writeArrayFieldStart("problems");
            output.rows(Summary.problems(problems));
            json.writeEndArray();
            json.writeEndObject();
        }
        out.println();
    }

    private void values(List<Result> results) throws IOException {
        Map<String, Object> values = new TreeMap<>();
        for (Result result : results) {
            result.values().forEach((key, value) -> values.merge(key, value, JsonOutput::combine));
        }
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            json.writeFieldName(entry.getKey());
            value(Result.data(entry.getValue(), options));
        }
    }

    /** Every result of a command has the same listings, in the same order. */
    private void listings(List<Result> results) throws IOException {
        List<Listing<?>> first =
                results.isEmpty() ? List.of() : results.getFirst().listings();
        for (int i = 0; i < first.size(); i++) {
            json.writeArrayFieldStart(first.get(i).key());
            for (Result result : results) {
                rows(result.labelled(result.listings().get(i), results.size() > 1));
            }
            json.writeEndArray();
        }
    }

    private static Object combine(Object first, Object second) {
        return switch (first) {
            case Long number when number == Column.ABSENT || second.equals(Column.ABSENT) -> Column.ABSENT;
            case Long number -> number + (Long) second;
            case Boolean flag -> flag || (Boolean) second;
            case List<?> items ->
                Stream.concat(items.stream(), ((List<?>) second).stream())
                        .distinct()
                        .toList();
            case String text -> text.equals(second) ? text : text + " " + second;
            default -> first;
        };
    }

    private <T> void rows(Listing<T> listing) throws IOException {
        List<Attribute<T>> columns = listing.keyedColumns();
        for (T row : listing.rows()) {
            row(columns, row);
        }
    }

    /** Neighbouring columns whose keys begin alike up to a dot share a nested object. */
    private <T> void row(List<Attribute<T>> columns, T row) throws IOException {
        json.writeStartObject();
        String openPrefix = "";
        for (Attribute<T> column : columns) {
            int dot = dotsNest ? column.key().indexOf('.') : -1;
            if (!openPrefix.isEmpty() && !column.key().startsWith(openPrefix)) {
                json.writeEndObject();
                openPrefix = "";
            }
            if (dot >= 0 && openPrefix.isEmpty()) {
                openPrefix = column.key().substring(0, dot + 1);
                json.writeObjectFieldStart(openPrefix.substring(0, dot));
            }
            json.writeFieldName(column.key().substring(dot + 1));
            value(column.data(row, options));
        }
        if (!openPrefix.isEmpty()) {
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void value(@Nullable Object value) throws IOException {
        switch (value) {
            case Map<?, ?> members -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> member : members.entrySet()) {
                    json.writeFieldName(String.valueOf(member.getKey()));
                    value(member.getValue());
                }
                json.writeEndObject();
            }
            case Collection<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    value(item);
                }
                json.writeEndArray();
            }
            case null, default -> json.writeObject(value);
        }
    }
}
