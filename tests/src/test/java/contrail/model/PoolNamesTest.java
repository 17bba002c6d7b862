package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.text.Names;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolNamesTest {
    @ParameterizedTest
    @CsvSource({"pool-12-thread-345, pool-12-thread-*", "main, main", "7, *", "10 (idle), * (idle)", "'', ''"})
    void theLastNumberBecomesAStar(String thread, String pool) {
        assertThat(Names.pool(thread)).isEqualTo(pool);
    }
}
