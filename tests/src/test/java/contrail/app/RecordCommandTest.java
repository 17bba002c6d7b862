package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.LiveJvm;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The commands {@code ps} and {@code record}, against JVMs that the test starts. */
class RecordCommandTest {
    private static final String JMX = "-Dcom.sun.management.jmxremote.";

    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("out.jfr");
    }

    private void assertRefused(String message, Object... arguments) {
        Cli result = Cli.run(Stream.concat(Stream.of("record", "--out", out()), Stream.of(arguments))
                .toArray());
        assertThat(result.err()).contains(message).doesNotContain("Exception", "s3cret");
        assertThat(result.status()).isEqualTo(2);
        assertThat(out()).doesNotExist();
    }

    private static JsonNode listed(LiveJvm jvm) throws IOException {
        return Cli.row(Cli.json("ps").get("processes"), "pid", Long.toString(jvm.pid()));
    }

    @Test
    void listsRecordsAndDumpsALocalJvmWithItsVirtualThreads() throws Exception {
        try (LiveJvm jvm = new LiveJvm(25, folder, List.of())) {
            jvm.plant("virtual");
            JsonNode row = listed(jvm);
            assertThat(row.fieldNames())
                    .toIterable()
                    .containsExactly("pid", "vm", "version", "application", "attachable", "obstacle");
            assertThat(row.get("pid").isNumber()).isTrue();
            assertThat(row.get("attachable").booleanValue()).isTrue();
            assertThat(row.get("version").asText()).startsWith("25");
            assertThat(row.get("application").asText()).contains("LiveProgram").doesNotContain("hunter2");
            assertThat(Cli.run("ps").out()).contains(" " + jvm.pid() + " ");
            assertThat(Cli.run("record", jvm.pid(), "--list").out()).contains("no recordings");
            assertRefused("has no recording 7", jvm.pid(), "--fetch", 7);

            Cli recorded = Cli.run("record", jvm.pid(), "--duration", "1s", "--out", out());
            assertThat(recorded.status()).as(recorded.err()).isZero();
            assertThat(Cli.run("dumps", out(), "--json").out()).contains("\"guest\"");

            Path dumps = folder.resolve("dumps.txt");
            assertThat(Cli.run("record", jvm.pid(), "--dumps", 2, "--interval", "100ms", "--out", dumps)
                            .status())
                    .isZero();
            assertThat(Cli.run("summary", "--zone", "Asia/Tokyo", dumps).out())
                    .contains("2 thread dumps")
                    .containsOnlyOnce("Contents");
            assertThat(Cli.run("dumps", dumps, "--json").out()).contains("\"guest\"");
        }
    }

    @Test
    void keepsWhatARecordingInMemoryHeldAndSaysSo() throws Exception {
        try (LiveJvm jvm = new LiveJvm(25, folder, List.of("-XX:StartFlightRecording=disk=false"))) {
            Instant ready = Instant.now();
            Thread.sleep(1500);
            assertThat(Cli.run("record", jvm.pid(), "--duration", "1s", "--out", out())
                            .err())
                    .contains("disk=false");
            assertThat(Instant.parse(
                            Cli.json("summary", out()).at("/recordings/0/start").asText()))
                    .isBefore(ready);
        }
    }

    @Test
    void asksForDeepStacksBeforeTheRecorderHasStarted() throws Exception {
        try (LiveJvm jvm = new LiveJvm(25, folder, List.of())) {
            Cli.run("record", jvm.pid(), "--duration", "1s", "--out", out());
            String jcmd =
                    Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
            Process asked = new ProcessBuilder(jcmd, Long.toString(jvm.pid()), "JFR.configure").start();
            assertThat(asked.inputReader().lines()).contains("Stack depth: 256");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void keepsWhatHasArrivedWhenItIsToldToExit() throws Exception {
        try (LiveJvm jvm = new LiveJvm(25, folder, List.of())) {
            Path temporary = Files.createDirectory(folder.resolve("temporary"));
            Process contrail =
                    LiveJvm.contrail(temporary, Main.class, "record", jvm.pid(), "--duration", "1h", "--out", out());
            try {
                assertThat(contrail.inputReader().readLine()).contains("Recording JVM");
                contrail.toHandle().destroy();
                assertThat(contrail.inputReader().lines())
                        .singleElement()
                        .asString()
                        .contains("Wrote");
                contrail.waitFor();
            } finally {
                contrail.destroyForcibly();
            }
            assertThat(Cli.json("summary", out()).get("problems")).isEmpty();
            assertThat(temporary).isEmptyDirectory();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void signalsNothingThatCannotBeAttachedTo() throws Exception {
        Process other = new ProcessBuilder("sleep", "600").start();
        try (LiveJvm jvm = new LiveJvm(25, folder, List.of("-XX:+DisableAttachMechanism"))) {
            assertThat(listed(jvm).get("attachable").booleanValue()).isFalse();
            assertRefused("DisableAttachMechanism", jvm.pid());
            assertRefused("is not a JVM", other.pid());
            assertThat(other.isAlive()).isTrue();
        } finally {
            other.destroy();
        }
        other.waitFor();
        assertRefused("There is no process", other.pid());
    }

    @Test
    void logsInWithAPasswordOverTls() throws Exception {
        Path store = folder.resolve("server.p12");
        Path certificate = folder.resolve("server.pem");
        keytool(store, "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost", "-ext", "san=ip:127.0.0.1");
        keytool(store, "-exportcert", "-rfc", "-file", certificate.toString());
        Path users = Files.writeString(folder.resolve("users"), "ops s3cret\n");
        assertThat(users.toFile().setReadable(false, false) && users.toFile().setReadable(true))
                .isTrue();
        Path rights = Files.writeString(folder.resolve("rights"), "ops readwrite\n");
        Path right = Files.writeString(folder.resolve("right"), "s3cret\n");
        Path wrong = Files.writeString(folder.resolve("wrong"), "s3cret?\n");
        int port = LiveJvm.freePort();
        String address = "127.0.0.1:" + port;
        List<String> options = LiveJvm.jmx(port);
        options.addAll(List.of(
                JMX + "authenticate=true",
                JMX + "password.file=" + users,
                JMX + "access.file=" + rights,
                JMX + "ssl=true",
                JMX + "registry.ssl=true",
                "-Djavax.net.ssl.keyStore=" + store,
                "-Djavax.net.ssl.keyStorePassword=changeit"));
        try (LiveJvm _ = new LiveJvm(25, folder, options)) {
            assertRefused("needs TLS", "--jmx", address, "--user", "ops", "--password-file", right);
            assertRefused("not trusted", "--jmx", address, "--tls", "--user", "ops", "--password-file", right);
            assertRefused("not a certificate", "--jmx", address, "--certificate", rights);
            assertRefused(
                    "did not accept the user and password",
                    "--jmx",
                    address,
                    "--certificate",
                    certificate,
                    "--user",
                    "ops",
                    "--password-file",
                    wrong);
            assertThat(Cli.run("record", "--jmx", address, "--user", "ops", "--password-file", right, "--out", right)
                            .err())
                    .contains("one of the files being read");
            Cli recorded = Cli.run(
                    "record",
                    "--jmx",
                    address,
                    "--certificate",
                    certificate,
                    "--user",
                    "ops",
                    "--password-file",
                    right,
                    "--duration",
                    "1s",
                    "--out",
                    out());
            assertThat(recorded.status()).as(recorded.err()).isZero();
            assertThat(Cli.json("summary", out()).get("problems")).isEmpty();
        }
    }

    @Test
    void sendsNoPasswordToAServerThatLacksTheTlsAskedFor() throws Exception {
        int port = LiveJvm.freePort();
        try (LiveJvm _ = new LiveJvm(25, folder, LiveJvm.jmx(port))) {
            assertRefused("does not use TLS", "--jmx", "127.0.0.1:" + port, "--tls");
        }
        assertRefused("127.0.0.1:" + port, "--jmx", "127.0.0.1:" + port);
    }

    private static void keytool(Path store, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("-keystore", store.toString(), "-storepass", "changeit"));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }

    @Test
    void explainsWrongUsage() {
        assertRefused("either a PID or --jmx");
        assertRefused("HOST:PORT", "--jmx", "nowhere");
        assertRefused("such as 30s", "--duration", "soon");
        assertRefused("Choose one of", "--duration", "1s", "--dumps", 2);
        assertRefused("at least 1", "--dumps", 0);
        assertRefused("is not set", "--jmx", "nowhere", "--user", "ops", "--password-env", "s3cret");
    }

    @Test
    void printsSettingsThatTheRecorderTakes() throws Exception {
        Map<String, String> settings = jdk.jfr.Configuration.create(new java.io.StringReader(
                        Cli.run("record", "--print-settings").out()))
                .getSettings();
        assertThat(settings)
                .containsEntry("jdk.ThreadPark#enabled", "true")
                .doesNotContainKey("jdk.InitialEnvironmentVariable#enabled");
    }

    @Test
    void aBundleOpensAsOneJvmWithItsDumpsAndItsGcLog() throws Exception {
        Path zip = folder.resolve("case.zip");
        try (LiveJvm jvm =
                new LiveJvm(25, folder, List.of("-Xlog:gc*:file=" + folder.resolve("gc.log") + ":time,uptime"))) {
            Cli recorded = Cli.run("record", jvm.pid(), "--bundle", "--duration", "3s", "--out", zip);
            assertThat(recorded.status()).as(recorded.err()).isZero();
        }
        JsonNode files = Cli.json("summary", zip).get("files");
        assertThat(files.findValuesAsText("kind")).contains("flight recording", "thread dump");
        assertThat(files.findValuesAsText("kind").contains("GC log"))
                .isEqualTo(Files.isDirectory(Path.of("/proc/self")));
        assertThat(Workspace.arrange(
                        Importers.load(LoadRequest.of(List.of(zip))).recordings()))
                .hasSize(1);
    }
}
