package contrail.importers.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.LiveJvm;
import contrail.importers.Follower;
import contrail.model.Recording;
import contrail.model.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Watches JVMs that the test starts. */
class WatchTest {
    private static final Duration SHORT_LEASE = Duration.ofSeconds(6);

    @TempDir
    Path folder;

    private int port;

    private LiveJvm start(int release, boolean overJmx, String... more) throws IOException {
        port = LiveJvm.freePort();
        List<String> options = overJmx ? LiveJvm.jmx(port) : new ArrayList<>();
        options.addAll(List.of(more));
        return new LiveJvm(release, folder, options);
    }

    private Target target(LiveJvm jvm, boolean overJmx) {
        return overJmx ? Target.Remote.of("127.0.0.1:" + port, "", "", false, null) : new Target.Local(jvm.pid());
    }

    private Path save(Watch watch) throws IOException {
        Path file = folder.resolve("saved.jfr");
        try (OutputStream out = Files.newOutputStream(file)) {
            watch.saveTo(out);
        }
        return file;
    }

    private static List<ExistingRecording> allRecordings(LiveJvm jvm) throws IOException {
        try (Link link = new AttachLink(new Target.Local(jvm.pid()))) {
            return link.recordings();
        }
    }

    private static List<Path> exchangeFolders(LiveJvm jvm) throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            return files.filter(
                            file -> file.getFileName().toString().matches("contrail-live-\\d+-" + jvm.pid() + "-.*"))
                    .toList();
        }
    }

    private static boolean showsBothFaults(Workspace snapshot) {
        Recording recording = snapshot.combined();
        Set<String> waits = recording.facts().dumps().stream()
                .flatMap(dump -> dump.entries().stream())
                .filter(entry -> entry.owner() != 0)
                .map(entry -> recording.threadName(entry.thread()) + " for " + recording.threadName(entry.owner()))
                .collect(Collectors.toSet());
        return recording.problems().isEmpty()
                && waits.containsAll(List.of("left for right", "right for left", "clerk-2 for hoarder"));
    }

    private static boolean showsBothFaults(Path source) {
        String locks = Cli.run("locks", source, "--json").out();
        return locks.contains("\"hoarder\"")
                && locks.contains("clerk-2")
                && Cli.run("findings", source).out().contains("Deadlock");
    }

    @ParameterizedTest
    @CsvSource({"25, false", "25, true", "17, false", "17, true", "11, false", "11, true"})
    void seesFaultsLiveAndLeavesNothing(int release, boolean overJmx) throws Exception {
        try (LiveJvm jvm = start(release, overJmx);
                JvmConnection connection = JvmConnection.open(target(jvm, overJmx));
                Watch watch = connection.watch(Watch.Limits.DEFAULT)) {
            jvm.plant("deadlock");
            jvm.plant("stall");
            try (Follower follower = new Follower(watch.folder(), Duration.ofMinutes(5))) {
                LiveJvm.await(
                        "the faults",
                        () -> follower.poll().filter(WatchTest::showsBothFaults).isPresent());
            }
            assertThat(connection.recordings()).isEmpty();
            Watch.State end = watch.stop();
            assertThat(end.phase()).as(end.message()).isEqualTo(Watch.Phase.STOPPED);

            Path saved = save(watch);
            assertThat(showsBothFaults(saved)).isTrue();
            JsonNode summary = Cli.json("summary", saved);
            assertThat(summary.get("problems")).isEmpty();
            assertThat(summary.get("recordings")).hasSize(1);
            assertOthersRead(saved);
            assertThat(allRecordings(jvm)).isEmpty();
            assertThat(exchangeFolders(jvm)).isEmpty();
            try (Stream<Path> files = Files.walk(folder)) {
                assertThat(files.filter(Files::isRegularFile)
                                .filter(file -> file.toString().endsWith(".jfr")))
                        .containsExactly(saved);
            }
        }
    }

    private static void assertOthersRead(Path saved) throws Exception {
        List<RecordedEvent> events = RecordingFile.readAllEvents(saved);
        assertThat(events)
                .extracting(event -> event.getEventType().getName())
                .contains("jdk.JVMInformation")
                .doesNotContain("jdk.InitialEnvironmentVariable", "jdk.SystemProcess");
        List<RecordedEvent> dumps = events.stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ThreadDump"))
                .toList();
        assertThat(dumps).anyMatch(dump -> dump.getString("result").contains("Locked ownable synchronizers"));
        assertThat(dumps)
                .allSatisfy(dump -> assertThat(dump.getStartTime())
                        .isBetween(
                                Instant.now().minusSeconds(600), Instant.now().plusSeconds(1)));
        long seenByJmc = org.openjdk.jmc.flightrecorder.JfrLoaderToolkit.loadEvents(saved.toFile()).stream()
                .filter(items -> items.getType().getIdentifier().equals("jdk.ThreadDump"))
                .mapToLong(items -> items.getItemCount())
                .sum();
        assertThat(seenByJmc).isEqualTo(dumps.size());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void outlastsItsLeaseWithinItsLimitsAndKeepsWhatArrivedWhenTheJvmIsKilled(boolean overJmx) throws Exception {
        try (LiveJvm jvm = start(25, overJmx);
                JvmConnection connection = JvmConnection.open(target(jvm, overJmx), SHORT_LEASE);
                Watch watch = connection.watch(new Watch.Limits(Duration.ofSeconds(2), Long.MAX_VALUE))) {
            Instant leaseOver = Instant.now().plus(SHORT_LEASE);
            LiveJvm.await(
                    "data from after the lease",
                    () -> watch.hasDroppedData()
                            && Instant.now().isAfter(leaseOver)
                            && RecordingFile.readAllEvents(save(watch)).stream()
                                    .anyMatch(event ->
                                            event.getEventType().getName().equals("jdk.CPULoad")
                                                    && event.getStartTime().isAfter(leaseOver)));
            assertThat(watch.folder().resolve("chunk-00000000.jfr")).doesNotExist();
            jvm.kill();
            LiveJvm.await("the end", () -> watch.state().hasEnded());
            assertThat(watch.state().phase()).isEqualTo(Watch.Phase.LOST);
            assertThat(Cli.json("summary", save(watch)).get("problems")).isEmpty();
            assertThat(exchangeFolders(jvm)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fetchesAnotherRecordingWithoutChangingIt(boolean overJmx) throws Exception {
        try (LiveJvm jvm = start(25, overJmx, "-XX:StartFlightRecording:name=their own,maxage=1h");
                JvmConnection connection = JvmConnection.open(target(jvm, overJmx))) {
            ExistingRecording theirs = new ExistingRecording(1, "their own", "running");
            connection.record(Duration.ofMillis(1), false, _ -> {}).close();
            assertThat(connection.recordings()).containsExactly(theirs);
            Path copy = folder.resolve("copy.jfr");
            try (OutputStream out = Files.newOutputStream(copy)) {
                connection.fetch(theirs, out);
            }
            assertThat(RecordingFile.readAllEvents(copy)).isNotEmpty();
            assertThat(allRecordings(jvm)).containsExactly(theirs);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void tellsOfAFrozenJvm() throws Exception {
        try (LiveJvm jvm = start(25, false);
                JvmConnection connection = JvmConnection.open(target(jvm, false));
                Watch watch = connection.watch(Watch.Limits.DEFAULT)) {
            LiveJvm.await("data", watch::hasData);
            jvm.signal("STOP");
            LiveJvm.await("silence", () -> watch.state().phase() == Watch.Phase.SILENT);
            assertThatThrownBy(() -> JvmConnection.open(target(jvm, false))).hasMessageContaining("frozen");
            jvm.signal("CONT");
            LiveJvm.await("more data", () -> watch.state().phase() == Watch.Phase.WATCHING);
            assertThat(watch.stop().phase()).isEqualTo(Watch.Phase.STOPPED);
            assertThat(allRecordings(jvm)).isEmpty();
        }
    }

    /** Watches the JVM of a pid or an address until it is killed. */
    static final class Watcher {
        public static void main(String[] arguments) throws Exception {
            Target target = arguments[0].contains(":")
                    ? Target.Remote.of(arguments[0], "", "", false, null)
                    : new Target.Local(Long.parseLong(arguments[0]));
            JvmConnection.open(target, SHORT_LEASE.dividedBy(2)).watch(Watch.Limits.DEFAULT);
            System.out.println("watching");
            System.in.read();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theRecordingOfAKilledContrailEndsAndIsClearedByTheNext(boolean overJmx) throws Exception {
        try (LiveJvm jvm = start(25, overJmx)) {
            Process watcher = LiveJvm.contrail(folder, Watcher.class, overJmx ? "127.0.0.1:" + port : jvm.pid());
            try {
                assertThat(watcher.inputReader().readLine()).isEqualTo("watching");
            } finally {
                watcher.destroyForcibly().waitFor();
            }
            LiveJvm.await(
                    "the lease to run out",
                    () -> allRecordings(jvm).stream()
                            .noneMatch(recording -> recording.state().equals("running")));
            assertThat(
                            overJmx
                                    ? allRecordings(jvm).size()
                                    : exchangeFolders(jvm).size())
                    .isPositive();
            try (JvmConnection next = JvmConnection.open(target(jvm, overJmx))) {
                next.record(Duration.ofMillis(1), false, _ -> {}).close();
            }
            assertThat(allRecordings(jvm)).isEmpty();
            assertThat(exchangeFolders(jvm)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void readsTheReleaseAndTheHeapOfALocalJvm(int release) throws Exception {
        try (LiveJvm jvm = start(release, false);
                AttachLink link = new AttachLink(new Target.Local(jvm.pid()))) {
            assertThat(link.release()).isEqualTo(release);
            assertThat(link.usedHeapBytes()).isBetween(100_000L, 64L << 20);
            assertThat(RecorderSettingsFile.settingsFor(release))
                    .containsEntry("jdk.JavaExceptionThrow#enabled", Boolean.toString(release == 25));
        }
    }
}
