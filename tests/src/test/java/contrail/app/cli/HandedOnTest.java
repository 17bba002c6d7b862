package contrail.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Cli;
import contrail.fixtures.Golden;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Recording;
import contrail.model.data.text.HarmlessSettings;
import contrail.model.data.text.Secrecy;
import contrail.model.data.text.Secrets;
import contrail.model.diagnosis.HiddenTexts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is made to be handed on holds only what is known to be harmless. Every planted secret has "LEAK" in it. */
class HandedOnTest {
    private static final Path PLANTED = Golden.fault("secrets.jfr");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Invalid API key sk_live_LEAK01aaaaaaaaaaaaaaaaaa",
                "CREATE USER bob PASSWORD 'LEAK''02'",
                "GET https://idp.example/cb?code=LEAK03&state=1",
                "POST https://hooks.example/services/T1/B1/LEAK04aB3dE5fG7hJ9kL1mN returned 500",
                "Wrong password 'LEAK05",
                "{\"name\":\"DB\",\"value\":\"LEAK06\"}",
                "For input string: \"LEAK07\"",
                "Key (email)=(LEAK08) already exists",
                "access denied for AKIALEAKODNN7EXAMPLE",
                "/var/up/LEAKqzXwRtPkMnBvCxZa/a.pdf",
                "worker-LEAK*aB*dE*fG*hJ*kL"
            })
    void literalsQueriesAndTokensAreHidden(String text) {
        String shown = Secrecy.HANDED_ON.shown(text);
        assertThat(shown).doesNotContain("LEAK").contains(Secrets.MASK);
        assertThat(Secrecy.HANDED_ON.shown(shown)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HikariPool-1 - Connection is not available, request timed out after 2000ms",
                "The JVM's threads' waits aren't recorded. Why? Unknown.",
                "org.apache.coyote.http11.AbstractHttp11Protocol.getX509TrustManagerImpl",
                "org.springframework.webapplicationcontext.PKCS12KeyStoreSpiImpl",
                "Shop$$Lambda/0x00007f0c3c0a1b28.run",
                "Cannot invoke \"String.length()\"",
                "\"http-nio-8080-exec-1\" #31 daemon prio=5",
                "20270102T100000Z"
            })
    void wordsThatDiagnoseStay(String text) {
        assertThat(Secrecy.HANDED_ON.shown(text)).isEqualTo(text);
    }

    @Test
    void onlyTheJvmsOwnOptionsAndKnownPropertiesStay() {
        String line =
                "-Xmx2g -XX:+UseG1GC -XX:OnError=mail LEAK -Dfile.encoding=UTF-8 -Dapp.db=LEAK x -javaagent:/a.jar=LEAK --add-opens=a/b=c -LEAK";
        assertThat(HarmlessSettings.jvmArguments(line).shown(Secrecy.HANDED_ON).replace(Secrets.MASK, "#"))
                .isEqualTo(
                        "-Xmx2g -XX:+UseG1GC -XX:OnError=# -Dfile.encoding=UTF-8 -Dapp.db=# -javaagent:/a.jar=# --add-opens=a/b=c #");
        assertThat(HarmlessSettings.command("shop.Main prod LEAK").shown(Secrecy.HANDED_ON))
                .isEqualTo("shop.Main " + Secrets.MASK);
    }

    @ParameterizedTest
    @CsvSource({
        "report, a.html",
        "report, a.md",
        "convert --to perfetto, a.json",
        "convert --to pprof --measure blocked, a.gz",
        "export --view timeline, a.svg"
    })
    void noExportHoldsAPlantedSecretUnlessAsked(String command, String name) throws IOException {
        assertThat(written(command, name)).isNotEmpty().doesNotContain("LEAK");
    }

    @Test
    void revealShowsWhatTheDialogLists() throws IOException {
        assertThat(written("report --reveal", "a.html")).contains("LEAK08");
        Recording recording =
                Importers.load(LoadRequest.of(List.of(PLANTED))).recordings().getFirst();
        assertThat(HiddenTexts.of(recording))
                .anyMatch(text -> text.recorded().contains("LEAK02"))
                .noneMatch(text -> text.handedOn().contains("LEAK"));
    }

    @Test
    void noTableOfADataSetHoldsOne() throws IOException {
        Path set = folder.resolve("set");
        Cli.run("convert", "--to", "parquet", "--out", set, PLANTED);
        List<String> tables;
        try (Stream<Path> folders = Files.list(set)) {
            tables = folders.map(table -> table.getFileName().toString())
                    .filter(name -> !name.startsWith("_"))
                    .toList();
        }
        String query = tables.stream()
                .map(table -> "SELECT t::VARCHAR AS line FROM \"" + table + "\" t")
                .collect(Collectors.joining(" UNION ALL "));
        assertThat(Cli.json("sql", "FROM (" + query + ") WHERE line LIKE '%LEAK%'", set)
                        .get("rows"))
                .isEmpty();
        assertThat(Cli.json("sql", "FROM (" + query + ") WHERE line LIKE '%Wrong password%'", set)
                        .get("rows"))
                .isNotEmpty();
    }

    private String written(String command, String name) throws IOException {
        Path file = folder.resolve(name);
        Cli result = Cli.run(Stream.concat(Arrays.stream(command.split(" ")), Stream.of("--out", file, PLANTED))
                .toArray());
        assertThat(result.status()).as(result.err()).isZero();
        try (InputStream in = Files.newInputStream(file)) {
            return new String((name.endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes(), UTF_8);
        }
    }
}
