package contrail.views;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Outage;
import contrail.views.draw.LaneNames;
import contrail.views.draw.TextStyle;
import contrail.views.draw.Typeface;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LaneNamesTest {
    private static final TextStyle STYLE = TextStyle.of(0);
    private static final double ROOM = 170;

    @Test
    void aNameThatFitsIsKept() {
        assertThat(fitted(ROOM, "main", "worker-1")).containsExactly("main", "worker-1");
    }

    @Test
    void numberedNamesKeepTheirEnds() {
        assertThat(fitted(ROOM, Outage.worker(1), Outage.worker(12)))
                .satisfiesExactly(
                        name -> assertThat(name)
                                .startsWith("https")
                                .contains("…")
                                .endsWith("handler-1"),
                        name -> assertThat(name).endsWith("handler-12"));
    }

    @Test
    void aDifferenceInTheMiddleIsKept() {
        String pattern = "org.example.messaging.consumer-%s-partition-assignment-listener";
        assertThat(fitted(ROOM, pattern.formatted("orders"), pattern.formatted("refunds")))
                .satisfiesExactly(
                        name -> assertThat(name).startsWith("org").contains("…orders"),
                        name -> assertThat(name).contains("…refunds"));
    }

    @Test
    void namesNeverOverflowHoweverLittleRoomThereIs() {
        for (int room = 0; room < 300; room++) {
            double limit = room + 0.1;
            assertThat(fitted(
                            room, Outage.worker(1), Outage.worker(1) + "0", "x".repeat(90), "a-" + "😀".repeat(30), ""))
                    .allMatch(name -> Typeface.width(name, STYLE.size(), false) <= limit);
        }
    }

    private static List<String> fitted(double room, String... names) {
        LaneNames all = new LaneNames(Arrays.stream(names));
        return Arrays.stream(names)
                .map(name -> all.fitted(name, Drawn.DISPLAY.text(), STYLE, room))
                .toList();
    }
}
