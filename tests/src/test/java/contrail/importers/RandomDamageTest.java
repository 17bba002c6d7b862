package contrail.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import contrail.fixtures.Cli;
import contrail.fixtures.ErrorLog;
import contrail.fixtures.Recorded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.constraints.IntRange;

/** Recordings with random cuts and flipped bits. */
class RandomDamageTest {
    private static final int HEADER_BYTES = 68;

    enum Command {
        FINDINGS,
        THREADS,
        LOCKS
    }

    /** A bit to flip. Its place is taken modulo the length of what is damaged. */
    record Flip(int place, int bit) {}

    @Provide
    Arbitrary<List<Flip>> flips() {
        Arbitrary<Integer> places =
                Arbitraries.integers().between(0, 10_000_000).withDistribution(RandomDistribution.uniform());
        return Combinators.combine(places, Arbitraries.integers().between(0, 7))
                .as(Flip::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(11);
    }

    @Property(tries = 60, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void flipsAnywhereEndInAResultOrARefusal(@ForAll("flips") List<Flip> flips, @ForAll Command command)
            throws IOException {
        byte[] bytes = healthyChunk();
        flips.forEach(flip -> bytes[flip.place % bytes.length] ^= (byte) (1 << flip.bit));
        assertResultOrRefusal(command, bytes, false);
    }

    @Property(tries = 30, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void flipsInTheHeaderEndInAResultOrARefusal(@ForAll("flips") List<Flip> flips, @ForAll Command command)
            throws IOException {
        byte[] bytes = healthyChunk();
        flips.forEach(flip -> bytes[flip.place % HEADER_BYTES] ^= (byte) (1 << flip.bit));
        assertResultOrRefusal(command, bytes, false);
    }

    @Property(tries = 30, seed = "1")
    void aCutIsAlwaysReported(@ForAll @IntRange(min = 1, max = 999) int keptPerMille, @ForAll Command command)
            throws IOException {
        byte[] bytes = healthyChunk();
        assertResultOrRefusal(command, Arrays.copyOf(bytes, (int) ((long) bytes.length * keptPerMille / 1000)), true);
    }

    private static byte[] healthyChunk() throws IOException {
        return JfrTest.chunks(Recorded.file("healthy")).get(2);
    }

    /** Damage is never taken for a fault of Contrail's. A flipped bit may go unnoticed, since the format has no checksums. */
    private static void assertResultOrRefusal(Command command, byte[] bytes, boolean mustBeNoticed) throws IOException {
        Path file = Files.write(Files.createTempFile("fuzzed", ".jfr"), bytes);
        try (ErrorLog log = new ErrorLog()) {
            Cli result = assertTimeoutPreemptively(
                    Duration.ofMinutes(1), () -> Cli.run(command.name().toLowerCase(Locale.ROOT), file));
            assertThat(log.errors()).isEmpty();
            assertThat(result.status()).isIn(0, 2);
            assertThat(result.err()).doesNotContain("Unexpected", "Cannot be read", "\tat ");
            if (mustBeNoticed || result.status() != 0) {
                assertThat(result.err()).contains(file.getFileName() + ": ");
            }
        } finally {
            Files.delete(file);
        }
    }
}
