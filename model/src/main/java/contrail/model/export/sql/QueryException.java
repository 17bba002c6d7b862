package contrail.model.export.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import contrail.model.data.text.Units;
import java.sql.SQLException;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A query that cannot be run. The message is for its author. */
public final class QueryException extends Exception {
    private static final long serialVersionUID = 1;

    private static final Pattern MISSING_TABLE = Pattern.compile("Table with name \"?([^\\s\"!]+)\"? does not exist");

    private final int position;

    QueryException(String message, int position) {
        super(message);
        this.position = position;
    }

    /** The index in the query's text at which the fault lies, if it has one. */
    public OptionalInt position() {
        return position < 0 ? OptionalInt.empty() : OptionalInt.of(position);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    /** Turns DuckDB's error into a message and a place in the query. */
    static QueryException of(SQLException error, String query) {
        String text = String.valueOf(error.getMessage());
        int start = text.indexOf("{\"exception_type\"");
        if (start < 0) {
            return new QueryException(ofDriver(text), -1);
        }
        try {
            JsonNode fields = new ObjectMapper().readTree(text.substring(start));
            int position = indexOf(fields.path("position").asInt(-1), query);
            return new QueryException(explained(fields, query), position);
        } catch (JsonProcessingException e) {
            return new QueryException(text, -1);
        }
    }

    /** DuckDB counts the bytes of UTF-8. */
    private static int indexOf(int byteOffset, String query) {
        byte[] bytes = query.getBytes(UTF_8);
        return byteOffset < 0 ? -1 : new String(bytes, 0, Math.min(byteOffset, bytes.length), UTF_8).length();
    }

    private static String outOfMemory() {
        return "The query needs more than the " + Units.bytes(Database.memoryLimitBytes())
                + " that SQL may use, which is half of the heap's limit. Filter or group its rows earlier, or raise -Xmx.";
    }

    private static String ofDriver(String message) {
        if (message.contains("Out of Memory Error")) {
            return outOfMemory();
        }
        if (message.contains("No statements to execute")) {
            return "The query is empty.";
        }
        if (message.contains("can only be used with queries")) {
            return "The statement gives no rows. End it with a SELECT.";
        }
        return message;
    }

    private static String explained(JsonNode fields, String query) {
        String message = fields.path("exception_message").asText();
        if (fields.path("exception_type").asText().equals("Permission")) {
            return "A query cannot reach files, extensions or the network. " + message;
        }
        if (fields.path("exception_type").asText().equals("Out of Memory")) {
            return outOfMemory();
        }
        Matcher missing = MISSING_TABLE.matcher(message);
        return missing.find() ? ofMissingTable(missing.group(1), message, query) : ofDriver(message);
    }

    /** SQL takes the part before a dot that is not in quotes for the name of a schema. */
    private static String ofMissingTable(String name, String message, String query) {
        if (!name.contains(".")) {
            return message;
        }
        if (query.contains("\"" + name + "\"")) {
            return "There is no table \"" + name + "\": no event of this type was recorded.";
        }
        return "The name of an event type goes in double quotes: \"" + name + "\".";
    }
}
