package contrail.model;

import static contrail.fixtures.Constructed.MILLI;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Golden;
import contrail.model.data.facts.Waits;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.wording.ContentionWording;
import contrail.model.threads.wording.StallSummary;
import contrail.model.threads.wording.StallWording;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Long chains of waits keep their root, or say that they were cut. */
class ChainsTest {
    private static final TextOptions OPTIONS = TextOptions.masked(ZoneOffset.UTC);
    private static final long SECOND = 1000 * MILLI;

    @Test
    void aLongChainOfMonitorsKeepsItsRoot() {
        Blocking blocking = Blocking.of(chain(300));
        assertThat(blocking.rootCauses()).extracting(RootCause::thread).containsExactly(1);
        assertThat(ContentionWording.cutChains(blocking)).isEmpty();
    }

    @Test
    void aChainThatIsCutSaysSoAndStillAddsUp() {
        Scope scope = chain(1000);
        Blocking blocking = Blocking.of(scope);
        assertThat(blocking.rootCauses())
                .extracting(cause -> List.of((long) cause.thread(), cause.blockedNanos(), cause.cutNanos()))
                .containsExactly(List.of(0L, 749 * SECOND, 749 * SECOND), List.of(1L, 251 * SECOND, 0L));
        assertThat(ContentionWording.cutChains(blocking).orElseThrow()).contains("cut after 250 links");
        assertThat(ContentionWording.headline(scope, Golden.UTC)).contains("too long to follow");
    }

    @Test
    void aCycleOfDeducedHoldersIsUnknownAndNotCut() {
        Constructed made = new Constructed();
        for (int thread = 1; thread <= 7; thread++) {
            made.waited(
                    Waits.Kind.MONITOR_ENTER, thread, 0, SECOND, "shop.Link" + thread, thread == 7 ? 3 : thread + 1);
        }
        assertThat(Blocking.of(Scope.of(made.build(7, SECOND))).rootCauses())
                .singleElement()
                .matches(cause -> cause.thread() == 0 && cause.cutNanos() == 0 && cause.blockedNanos() == 7 * SECOND);
    }

    @Test
    void aChainOfStallsIsFollowedToItsRootAndToldWithoutItsMiddle() {
        Stalls stalls = Stalls.of(chain(40));

        Stall deepest = Collections.max(
                stalls.all(),
                Comparator.comparingInt(stall -> stalls.chain(stall).size()));
        assertThat(stalls.chain(deepest)).hasSize(40);
        assertThat(stalls.chain(deepest).getLast().mainCause().orElseThrow().thread())
                .isEqualTo(1);
        assertThat(new StallWording(stalls, OPTIONS).verdict(deepest))
                .containsSubsequence("The chain goes on through", "more holders", "held by t1, sleeping");
    }

    @Test
    void stallsThatWereNotExaminedAreCounted() {
        Constructed made = new Constructed();
        for (int thread = 2; thread < 32; thread++) {
            made.in("shop.Cart.add").waited(Waits.Kind.MONITOR_ENTER, thread, 0, SECOND, "shop.Link" + thread, 1);
        }
        assertThat(StallSummary.limits(Scope.of(made.build(31, SECOND))))
                .anyMatch(limit -> limit.startsWith("No holder was looked for in 6 smaller stalls"));
    }

    /** Thread 1 sleeps for a second, in which each later thread waits for the one before it. */
    private static Scope chain(int links) {
        Constructed made = new Constructed().in("shop.Job.nap").waited(Waits.Kind.SLEEP, 1, 0, SECOND, "", 0);
        for (int link = links; link >= 1; link--) {
            made.in("shop.Cart.add").waited(Waits.Kind.MONITOR_ENTER, link + 1, 0, SECOND, "shop.Link" + link, link);
        }
        return Scope.of(made.build(links + 1, SECOND));
    }
}
