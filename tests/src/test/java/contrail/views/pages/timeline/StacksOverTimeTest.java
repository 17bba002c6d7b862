package contrail.views.pages.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import contrail.model.threads.spans.StackSpans;
import contrail.views.focus.Focus;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StacksOverTimeTest {
    private static final long MILLI = 1_000_000;
    private final Constructed constructed = new Constructed();

    @Test
    void ownFramesAndForksAreKeptAndTheServersGo() {
        Drawn drawn = Drawn.of(TimelineChart.of(Scope.of(recording(0))).withStacks(), 1400, 600);
        assertThat(drawn.strings())
                .containsSubsequence("Cart.checkOut", "Cart.price", "Cart.pay")
                .contains("JdbcTemplate.query", "Socket.read")
                .doesNotContain("Thread.run", "StandardValve.invoke", "JdbcTemplate.execute");
        assertThat(drawn.strings())
                .as("one bar across the samples and the gaps between them")
                .containsOnlyOnce("Cart.checkOut");
        assertThat(drawn.behind("Cart.price").box().right())
                .isLessThanOrEqualTo(drawn.behind("Cart.pay").box().x());
        assertThat(drawn.hitOn("Cart.pay").tooltip()).contains("shop.Cart.pay", "inferred");
        assertThat(drawn.hitOn("Cart.pay").subject())
                .isInstanceOfSatisfying(
                        Focus.Code.class,
                        code -> assertThat(code.path()).containsExactly("shop.Cart.checkOut", "shop.Cart.pay"));
        assertThat(drawn.hitOn("Socket.read").subject())
                .isInstanceOfSatisfying(
                        Focus.Event.class,
                        focus -> assertThat(focus.event().stack()).hasSize(7));
    }

    @Test
    void aLongSilenceIsNotBridged() {
        StackSpans stacks = StackSpans.of(recording(2000), 1);
        assertThat(stacks.sights(new TimeRange(1000 * MILLI, 2000 * MILLI), 10)).containsOnlyNulls();
    }

    @Test
    void threadsStartFolded() {
        assertThat(Drawn.of(TimelineChart.of(Scope.of(recording(0)))).strings()).doesNotContain("Cart.checkOut");
    }

    @Test
    void unknownTimeIsEmptyAndIdleTimeIsFilled() {
        Drawn.Pixels lane =
                Drawn.of(TimelineChart.of(Scope.of(recording(2000)))).pixels().getLast();
        int column = (int) lane.box().width() / 2;
        assertThat(lane.colour(column, 2))
                .isEqualTo(Drawn.PALETTE.background())
                .isNotEqualTo(Drawn.PALETTE.state(ThreadState.IDLE));
        assertThat(lane.count(Drawn.PALETTE.border())).as("the dots").isPositive();
    }

    /** Samples in one method for half a second, and after the silence in another. */
    private Recording recording(long silenceMillis) {
        int pricing = stack("shop.Cart.price");
        int paying = stack(
                "java.net.Socket.read",
                "org.springframework.jdbc.JdbcTemplate.execute",
                "org.springframework.jdbc.JdbcTemplate.query",
                "shop.Cart.pay");
        TableBuilder builder = constructed.table();
        for (long at = 10; at < 1000; at += 50) {
            builder.add((at < 500 ? at : at + silenceMillis) * MILLI, 0, 1, at < 500 ? pricing : paying);
        }
        EventTable samples = builder.build();
        Column ones = Column.constant(samples.size(), 1);
        constructed.facts().add(new Samples(Samples.Kind.CPU, samples, ones, ones, 10 * MILLI));
        return constructed.build(1, (1000 + silenceMillis) * MILLI);
    }

    private int stack(String... innermostFirst) {
        Stream<String> outer =
                Stream.of("shop.Cart.checkOut", "org.apache.catalina.StandardValve.invoke", "java.lang.Thread.run");
        return constructed
                .symbols()
                .internStack(Stream.concat(Arrays.stream(innermostFirst), outer)
                        .map(name -> new Frame(Method.named(name), 1))
                        .toList());
    }
}
