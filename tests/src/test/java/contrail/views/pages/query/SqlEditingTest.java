package contrail.views.pages.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqlEditingTest {
    private static final Schema SCHEMA = new Schema(
            List.of(table("stalls", "start", "end"), table("samples", "stack_id")),
            List.of(table("jdk.SocketRead", "host")));

    @Test
    void theColumnsOfTheQuerysTablesComeFirst() {
        assertThat(Completion.offers(SCHEMA, "select sta from stalls", "sta")).containsExactly("start", "stalls");
        assertThat(Completion.offers(SCHEMA, "select en from stalls", "en")).containsExactly("\"end\"", "END");
        assertThat(Completion.offers(SCHEMA, "from sock", "sock")).containsExactly("\"jdk.SocketRead\"");
    }

    @Test
    void aKeywordInATextOrANameIsNotColouredAsOne() {
        assertThat(SqlColours.of("select 'from', \"end\", 12 -- where").stream()
                        .flatMap(span -> span.getStyle().stream()))
                .containsExactly("sql-keyword", "sql-text", "sql-name", "sql-number", "sql-comment");
    }

    private static Schema.Entry table(String name, String... columns) {
        return new Schema.Entry(
                name,
                "",
                "",
                Arrays.stream(columns)
                        .map(column -> new Schema.Entry(column, "", "", List.of()))
                        .toList());
    }
}
