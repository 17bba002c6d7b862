package contrail.views.tools.details;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Easel;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Waits;
import contrail.views.focus.Focus;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** The rows under "By cause". */
class CauseRowsTest {
    private static final long MILLI = Constructed.MILLI;

    private static Recording clients() {
        return new Constructed()
                .waited(Waits.Kind.SOCKET_WRITE, 1, 0, 100 * MILLI, "10.0.0.7:43994", 0)
                .waited(Waits.Kind.SOCKET_WRITE, 2, 200 * MILLI, 500 * MILLI, "10.0.0.7:44080", 0)
                .waited(Waits.Kind.SOCKET_WRITE, 3, 0, 50 * MILLI, "10.0.0.7:5432", 0)
                .waited(Waits.Kind.SOCKET_WRITE, 3, 100 * MILLI, 120 * MILLI, "10.0.0.8:50000", 0)
                .build(3, 1000 * MILLI);
    }

    private static List<Block> explain(Recording recording) {
        return Explanation.of(Scope.of(recording), Focus.none(), Drawn.DISPLAY, _ -> "");
    }

    @Test
    void portsThatTheSystemChoseShareARow() {
        assertThat(explain(clients()))
                .filteredOn(part -> part instanceof Block.Share share && share.example() != null)
                .map(Block.Share.class::cast)
                .extracting(Block.Share::name, Block.Share::nanos)
                .containsExactly(
                        org.assertj.core.api.Assertions.tuple("writing to 10.0.0.7:*", 400 * MILLI),
                        org.assertj.core.api.Assertions.tuple("writing to 10.0.0.7:5432", 50 * MILLI),
                        org.assertj.core.api.Assertions.tuple("writing to 10.0.0.8:50000", 20 * MILLI));
    }

    @Test
    void causesBeyondTheListAreAddedUp() {
        Constructed made = new Constructed();
        for (int thread = 1; thread <= 11; thread++) {
            made.waited(Waits.Kind.MONITOR_ENTER, thread, 0, 10 * MILLI, "Lock" + thread, 0);
        }

        assertThat(explain(made.build(11, 100 * MILLI))).endsWith(new Block.Pair("30.0 ms", "3 other causes"));
    }

    @Test
    void aRowLeadsToItsThreadsAndTheirLongestWait() throws TimeoutException {
        Easel easel = new Easel(clients());
        easel.put(DetailsView::new);

        easel.fireLink("writing to 10.0.0.7:*");

        assertThat(easel.requests()).containsExactly("page " + Page.TIMELINE);
        assertThat(easel.selection().scope().get().threads().chosen()).containsExactly(1, 2);
        assertThat(easel.selection().focus().get().time()).contains(new TimeRange(200 * MILLI, 500 * MILLI));
        assertThat(easel.texts(".headline")).containsExactly("t2 writing to 10.0.0.7:44080");
    }
}
