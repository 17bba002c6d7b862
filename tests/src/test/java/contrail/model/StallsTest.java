package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Constructed;
import contrail.fixtures.Recorded;
import contrail.fixtures.StallScenes;
import java.io.IOException;
import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code contrail stalls} makes of a real recording of the {@link StallScenes}, whose answers are known. */
class StallsTest {
    private static final String SCENES = StallScenes.class.getName();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
        lock   | lock       | sell        | lock-holder   | sleeping | .restock         | true
        rw     | lock       | lookUp      | rw-holder     | sleeping | .reload          | true
        permit | pool       | download    | permit-holder | sleeping | .upload          | true
        future | future     | awaitQuote  | future-holder | sleeping | .quote           | true
        latch  | future     | awaitWarmth | latch-holder  | sleeping | .warmUp          | true
        map    | monitor    | cached      | map-holder    | sleeping | .fetch           | false
        queue  | other      | enqueue     | queue-holder  | sleeping | .ship            | true
        init   | class-init | readTariffs | init-holder   | sleeping | $Tariffs.<clinit> | true
        """)
    void namesThePlaceAndTheHolder(
            String scene, String kind, String site, String holder, String doing, String holderSite, boolean inferred)
            throws IOException {
        JsonNode stall = costliest(scene + "-waiter-*");

        assertPlace(stall, kind, site);
        assertThat(stall.get("threads").asInt()).isEqualTo(3);
        assertCause(stall, holder, doing, holderSite);
        assertThat(stall.at("/causes/0/inferred").asBoolean()).isEqualTo(inferred);
    }

    @Test
    void samplesShowAHolderThatComputes() throws IOException {
        JsonNode stall = costliest("stamped-waiter-*");

        assertPlace(stall, "lock", "measure");
        assertCause(stall, "stamped-holder", "computing", ".rebalance");
    }

    @Test
    void aThreadThatJoinsTheHolderIsNotTheHolder() throws IOException {
        assertCause(costliest("joined-waiter-*"), "joined-holder", "computing", ".rebalance");
    }

    @Test
    void aPoolIsHeldByItsSlowCodeAndByNoOneThread() throws IOException {
        JsonNode stall = Cli.row(stalls("pool-waiter-*").get("stalls"), "kind", "pool");

        assertPlace(stall, "pool", "borrow");
        JsonNode cause = stall.at("/causes/0");
        assertThat(cause.get("stack").toString()).contains(".yearlyReport(");
        assertThat(cause.get("doing").asText()).startsWith("reading from");
        assertThat(cause.get("thread").isNull()).isTrue();
        assertThat(cause.get("inferred").asBoolean()).isTrue();
    }

    @Test
    void aPoolsCauseIsTheCallerThatSetsItsHoldersApart() throws IOException {
        JsonNode stall = Cli.row(stalls("pool-waiter-*").get("stalls"), "kind", "pool");

        assertThat(stall.at("/causes/0/site").asText()).isEqualTo(SCENES + ".yearlyReport");
    }

    @Test
    void aSleepInsideATaskIsAStallWithoutAHolder() throws IOException {
        JsonNode stall = costliest("nap-waiter");

        assertThat(stall.get("kind").asText()).isEqualTo("sleep");
        assertThat(stall.get("stack").toString()).contains(".backOff(");
        assertThat(stall.get("causes")).isEmpty();
    }

    @Test
    void aChainLeadsFromAMonitorOverALockToASocket() throws IOException {
        JsonNode monitor = costliest("chain-waiter-*");
        JsonNode lock = costliest("chain-middle");

        assertPlace(monitor, "monitor", "pay");
        assertCause(monitor, "chain-middle", "waiting for a lock", ".settle");
        assertThat(monitor.at("/causes/0/inferred").asBoolean()).isFalse();
        assertPlace(lock, "lock", "settle");
        assertCause(lock, "chain-reader", "reading from", ".refresh");
        assertThat(lock.at("/causes/0/inferred").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"idle-executor", "idle-timer", "idle-consumer", "idle-reader"})
    void waitingForWorkIsIdle(String thread) throws IOException {
        JsonNode result = stalls(thread);

        assertThat(result.get("stalls")).isEmpty();
        assertThat(result.get("idleNanos").asLong()).isGreaterThan(1000 * Constructed.MILLI);
    }

    @Test
    void rowsHaveThePromisedKeysAndAreRanked() throws IOException {
        JsonNode stalls = stalls("*").get("stalls");

        assertThat(stalls.valueStream()
                        .map(stall -> stall.get("stalledNanos").asLong())
                        .toList())
                .hasSizeGreaterThan(10)
                .isSortedAccordingTo(Comparator.reverseOrder());
        for (JsonNode stall : stalls) {
            assertThat(stall.fieldNames())
                    .toIterable()
                    .contains(
                            "kind",
                            "resource",
                            "site",
                            "threads",
                            "waits",
                            "stalledNanos",
                            "from",
                            "to",
                            "stack",
                            "causes");
            for (JsonNode cause : stall.get("causes")) {
                assertThat(cause.fieldNames()).toIterable().contains("thread", "doing", "site", "nanos", "inferred");
            }
            if (!stall.get("causes").isEmpty()) {
                assertThat(Cli.sum(stall.get("causes"), "nanos"))
                        .isCloseTo(stall.get("stalledNanos").asLong(), within(1000L));
            }
        }
    }

    @Test
    void theSamplesCostliestStallIsItsPool() throws IOException {
        JsonNode stall = Cli.json("stalls", "--demo").at("/stalls/0");

        assertThat(stall.get("kind").asText()).isEqualTo("pool");
        assertThat(stall.get("site").asText()).endsWith("ConnectionPool.getConnection");
        assertThat(stall.at("/causes/0/site").asText()).endsWith("Shop.monthlyReport");
    }

    private static JsonNode stalls(String threads) throws IOException {
        return Cli.json("stalls", Recorded.file(StallScenes.class, "stalls"), "--thread", threads);
    }

    private static JsonNode costliest(String threads) throws IOException {
        JsonNode stalls = stalls(threads).get("stalls");
        assertThat(stalls).as("stalls of %s", threads).isNotEmpty();
        return stalls.get(0);
    }

    private static void assertPlace(JsonNode stall, String kind, String method) {
        assertThat(stall.get("kind").asText()).isEqualTo(kind);
        assertThat(stall.get("site").asText()).isEqualTo(SCENES + "." + method);
    }

    private static void assertCause(JsonNode stall, String thread, String doing, String site) {
        JsonNode cause = stall.at("/causes/0");

        assertThat(cause.path("thread").asText())
                .as("holder in %s", stall.get("causes"))
                .isEqualTo(thread);
        assertThat(cause.path("doing").asText()).startsWith(doing);
        assertThat(cause.path("site").asText()).isEqualTo(SCENES + site);
    }
}
