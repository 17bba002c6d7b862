package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.EpochNanos;
import contrail.model.data.TimeBound;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeBoundTest {
    private static final long START = EpochNanos.of(Instant.parse("2026-05-28T23:59:00Z"));
    private static final TimeRange SPAN = new TimeRange(START, START + 120_000_000_000L);

    @ParameterizedTest
    @CsvSource({
        "12.5s, 12500",
        "200ms, 200",
        "3000us, 3",
        "2000000ns, 2",
        "1.5m, 90000",
        "1h, 3600000",
        "1:59:30, 30000",
        "02:00:30, 90000",
        "00:00:30Z, 90000",
        "2026-05-29 02:00:00, 60000",
        "2026-05-29T00:00:00Z, 60000"
    })
    void aTimeIsPlacedInTheRecordingAlsoPastMidnight(String text, long millisFromStart) {
        assertThat(TimeBound.parse(text, ZoneOffset.ofHours(2)).resolve(SPAN) - START)
                .isEqualTo(millisFromStart * 1_000_000);
    }
}
