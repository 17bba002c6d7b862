package contrail.views.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueryHistoryTest {
    private final List<List<String>> stored = new ArrayList<>();
    private final QueryHistory history = new QueryHistory(List.of("FROM b", "", "FROM a"), stored::add);

    @Test
    void aRepeatedQueryMovesToTheTopAndOnlyChangesAreStored() {
        history.add(" FROM a\n");
        history.add("FROM a");
        history.clear();
        assertThat(stored).containsExactly(List.of("FROM a", "FROM b"), List.of());
    }

    @Test
    void itIsBounded() {
        IntStream.range(0, 100).forEach(number -> history.add("SELECT " + number));
        history.add("x".repeat(QueryHistory.LONGEST_QUERY + 1));
        assertThat(history.queries()).hasSize(QueryHistory.MOST_QUERIES).startsWith("SELECT 99");
    }
}
