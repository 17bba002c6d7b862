package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import contrail.fixtures.Constructed;
import contrail.model.data.facts.Waits;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Ownership;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An analysis runs once for a scope, old scopes are dropped, and cancelled work stops. */
class SharedAnalysisTest {
    private final Recording recording =
            new Constructed().waited(Waits.Kind.MONITOR_ENTER, 1, 0, 50, "A", 2).build(2, 1000);

    @Test
    void equalScopesShareOneResult() {
        TimeRange range = new TimeRange(10, 20);
        assertThat(Blocking.of(Scope.of(recording).with(range)))
                .isSameAs(Blocking.of(Scope.of(recording).with(range)))
                .isNotSameAs(Blocking.of(Scope.of(recording)));
    }

    @Test
    void onlyAFewScopesAreKeptBesideTheWhole() {
        Blocking whole = Blocking.of(Scope.of(recording));
        List<Blocking> parts = IntStream.range(1, 100)
                .mapToObj(end -> Blocking.of(Scope.of(recording).with(new TimeRange(0, end))))
                .toList();
        assertThat(parts.stream()
                        .filter(part -> part == Blocking.of(part.scope()))
                        .count())
                .isLessThan(10);
        assertThat(Blocking.of(Scope.of(recording))).isSameAs(whole);
    }

    @Test
    void aCancelledSweepStopsAndLeavesNoHalfResult() {
        Ownership.of(recording);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Blocking.of(Scope.of(recording))).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
        assertThat(Blocking.of(Scope.of(recording)).totalNanos()).isEqualTo(50);
    }

    @Test
    void aPoolThreadNoticesThatItsCallerWasCancelled() {
        Cancellation cancellation = Cancellation.ofThisThread();
        Thread.currentThread().interrupt();
        CompletableFuture<Void> helper = CompletableFuture.runAsync(cancellation::stopIfCancelled);
        while (!helper.isDone()) {
            Thread.onSpinWait();
        }
        Thread.interrupted();
        assertThat(helper).isCompletedExceptionally();
    }
}
