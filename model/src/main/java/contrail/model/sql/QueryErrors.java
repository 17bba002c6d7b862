package contrail.model.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.SQLException;

/** Turns DuckDB's errors into a message and a place in the query. */
final class QueryErrors {
    private QueryErrors() {}

    static QueryException of(SQLException error, String query) {
        String text = String.valueOf(error.getMessage());
        int start = text.indexOf("{\"exception_type\"");
        if (start < 0) {
            return new QueryException(text, -1);
        }
        try {
            JsonNode fields = new ObjectMapper().readTree(text.substring(start));
            int position = indexOf(fields.path("position").asInt(-1), query);
            return new QueryException(fields.path("exception_message").asText(), position);
        } catch (JsonProcessingException e) {
            return new QueryException(text, -1);
        }
    }

    /** DuckDB counts the bytes of UTF-8. */
    private static int indexOf(int byteOffset, String query) {
        byte[] bytes = query.getBytes(UTF_8);
        return byteOffset < 0 ? -1 : new String(bytes, 0, Math.min(byteOffset, bytes.length), UTF_8).length();
    }
}
