package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import contrail.fixtures.Pods;
import contrail.fixtures.WrittenRecording;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Converts to Parquet, and queries the result. */
class FleetTest {
    private final Path folder;
    private final Path pods;
    private final Path fleet;
    private int runs;

    FleetTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        pods = Files.createDirectory(folder.resolve("pods"));
        fleet = folder.resolve("it's [a] thread=x");
    }

    @Test
    void answersAsTheFilesDo() throws IOException {
        Pods.smallFleet(pods);
        assertThat(convert(pods).get("converted").asInt()).isEqualTo(5);

        JsonNode stalled = rows(Pods.documentedQuery(Path.of("..")), fleet);
        assertThat(stalled.findValuesAsText("pod"))
                .containsExactly(
                        pods.resolve("cart-1/app.jfr").toString(),
                        pods.resolve("cart-2/app.jfr").toString());
        for (String table : List.of("stalls", "findings", "\"jdk.ThreadPark\"")) {
            String query = "SELECT * EXCLUDE (recording) FROM " + table
                    + " SEMI JOIN (FROM recordings WHERE path LIKE '%cart-1%') USING (recording) ORDER BY ALL";
            assertThat(rows(query, fleet)).isNotEmpty().isEqualTo(rows(query, pods.resolve("cart-1/app.jfr")));
        }
        assertThat(rows("SELECT size, gift FROM \"shop.Parcel\" ORDER BY size", fleet))
                .hasToString("[{\"size\":\"3\",\"gift\":null},{\"size\":\"large\",\"gift\":true}]");
    }

    @Test
    void keepsOneTypeForEachColumnOfTheFiles() throws IOException, SQLException {
        parcel("a.jfr", 3L);
        parcel("b.jfr", "jdbc:h2://db?password=hunter2");
        Path plain = folder.resolve("plain");
        Cli.json("convert", "--to", "parquet", "--out", plain, pods);

        String query = "SELECT max(size), max(size_as_varchar), count(DISTINCT recording) FROM read_parquet('" + plain
                + "/shop.Parcel/*/*.parquet', union_by_name = true)";
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            assertThat(row.next()).isTrue();
            assertThat(row.getObject(1)).isEqualTo(3L);
            assertThat(row.getString(2)).startsWith("jdbc:h2").doesNotContain("hunter2");
            assertThat(row.getInt(3)).isEqualTo(2);
        }
    }

    @Test
    void skipsACompressedCopyOfAnotherName() throws IOException {
        Path file = parcel("app.jfr", 1L);
        String id = convert(file).at("/recordings/0/recording").asText();
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(pods.resolve("copy.gz")))) {
            Files.copy(file, out);
        }
        JsonNode again = convert(pods.resolve("copy.gz"));
        assertThat(again.at("/recordings/0/status").asText()).isEqualTo("skipped");
        assertThat(again.at("/recordings/0/recording").asText()).isEqualTo(id);
    }

    @Test
    void replacesARepositoryThatHasGrown() throws IOException {
        Path first = parcel("1.jfr", 1L);
        convert(pods);
        Pods.moved(first, Pods.NIGHT.plusSeconds(10), pods.resolve("2.jfr"));

        assertThat(convert(pods).at("/recordings/0/note").asText()).startsWith("It replaces");
        assertThat(convert(first, pods.resolve("2.jfr")).get("skipped").asInt()).isEqualTo(2);
        assertThat(rows("FROM \"shop.Parcel\"", fleet)).hasSize(2);
        assertThat(entries(fleet.resolve("shop.Parcel"))).hasSize(1);

        Path grown = entries(fleet.resolve("recordings")).getFirst();
        Files.delete(grown.resolve("data.parquet"));
        Files.delete(grown);
        convert(first);
        assertThat(rows("FROM \"shop.Parcel\"", fleet)).hasSize(1);
    }

    @Test
    void tellsThePodsOfAnArchiveApart() throws IOException {
        Path archive = folder.resolve("night.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            for (long pod = 1; pod <= 2; pod++) {
                zip.putNextEntry(new ZipEntry("pod-" + pod + "/app.jfr"));
                Files.copy(parcel("app.jfr", pod), zip);
            }
        }
        convert(archive);
        assertThat(rows("SELECT path FROM recordings", fleet).findValuesAsText("path"))
                .containsExactlyInAnyOrder(archive + "!/pod-1/app.jfr", archive + "!/pod-2/app.jfr");
    }

    @Test
    void keepsTheIdOfDumpsWhenAnotherRunJoinsTheirFolder() throws IOException {
        String dump = "%d:\n2026-03-01 23:00:00\nFull thread dump OpenJDK 64-Bit Server VM (25+36 mixed mode):\n\n"
                + "\"main\" #1 prio=5 os_prio=0 tid=0x%<d nid=0x%<d runnable\n   java.lang.Thread.State: RUNNABLE\n"
                + "\tat shop.Main.main(Main.java:3)\n\n";
        Files.writeString(pods.resolve("a.txt"), String.format(Locale.ROOT, dump, 101));
        convert(pods);
        Files.writeString(pods.resolve("b.txt"), String.format(Locale.ROOT, dump, 202));

        assertThat(convert(pods).findValuesAsText("status")).containsExactlyInAnyOrder("skipped", "converted");
    }

    @Test
    void goesOnPastABadInput() throws IOException {
        Path bad = Files.writeString(pods.resolve("a.jfr"), "Not found");
        Files.writeString(pods.resolve("notes.txt"), "Night shift");
        parcel("b.jfr", 1L);

        JsonNode report = convert(pods);
        assertThat(report.get("converted").asInt()).isEqualTo(1);
        assertThat(report.get("problems").findValuesAsText("source")).containsExactly(bad.toString());
        assertThat(Cli.run("convert", "--to", "parquet", "--out", fleet, bad).status())
                .isEqualTo(2);
    }

    @Test
    void hidesARecordingWithoutItsReceiptAndFinishesItLater() throws IOException {
        convert(parcel("a.jfr", 1L));
        List<Path> earlier = entries(fleet.resolve("_contrail/receipts"));
        convert(parcel("b.jfr", 2L));
        for (Path receipt : entries(fleet.resolve("_contrail/receipts"))) {
            if (!earlier.contains(receipt)) {
                Path abandoned = Files.createDirectory(fleet.resolve("_contrail/work/killed"));
                Files.move(receipt, abandoned.resolve("receipt.json"));
                Files.createFile(abandoned.resolve("claim"));
                Files.setLastModifiedTime(abandoned, FileTime.from(Instant.EPOCH));
            }
        }
        Path elsewhere = Files.createDirectory(fleet.resolve("_contrail/work/busy"));
        Files.writeString(elsewhere.resolve("claim"), "another machine");
        assertThat(rows("FROM \"shop.Parcel\"", fleet)).hasSize(1);

        assertThat(convert(pods).get("skipped").asInt()).isEqualTo(2);
        assertThat(rows("FROM \"shop.Parcel\"", fleet)).hasSize(2);
        assertThat(entries(fleet.resolve("_contrail/work"))).containsExactly(elsewhere);
    }

    @Test
    void letsSeveralWritersConvertTheSameInputs() throws Exception {
        parcel("a.jfr", 1L);
        parcel("b.jfr", "large");
        Callable<JsonNode> writer = () -> convert(pods);
        try (ExecutorService pool = Executors.newFixedThreadPool(3)) {
            for (Future<JsonNode> report : pool.invokeAll(List.of(writer, writer, writer))) {
                assertThat(report.get().get("problems")).isEmpty();
            }
        }
        assertThat(rows("FROM \"shop.Parcel\"", fleet)).hasSize(2);
    }

    @Test
    void readsSeveralDataSetsAndRecordingsTogether() throws IOException {
        convert(parcel("a.jfr", 1L));
        parcel("b.jfr", 2L);
        Path other = folder.resolve("other");
        Cli.json("convert", "--to", "parquet", "--out", other, pods);

        JsonNode all = Cli.json(
                "sql", "SELECT size FROM \"shop.Parcel\" ORDER BY size", fleet, other, parcel("c.jfr", "large"));
        assertThat(all.findValuesAsText("size")).containsExactly("1", "2", "large");
        assertThat(rows("FROM stalls", fleet)).isEmpty();
    }

    @Test
    void letsAQueryReadOnlyItsTables() throws IOException {
        Path input = parcel("a.jfr", 1L);
        convert(input);
        String file = entries(fleet.resolve("stalls"))
                .getFirst()
                .resolve("data.parquet")
                .toString()
                .replace("'", "''");

        assertThat(Cli.run("sql", "SELECT 1; COPY (FROM stalls) TO '" + file + "'", fleet)
                        .err())
                .contains("can only be read");
        assertThat(Cli.run("sql", "FROM stalls, read_blob('" + input + "')", fleet)
                        .status())
                .isEqualTo(2);
        assertThat(rows("SELECT 'copy' FROM recordings", fleet)).hasSize(1);
        assertThat(Cli.run("sql", "FROM stalls", "--from", "1s", fleet).err()).contains("do not apply");
    }

    @Test
    void refusesAFolderThatIsNotItsOwnOrIsNewer() throws IOException {
        Path input = parcel("a.jfr", 1L);
        assertThat(Cli.run("convert", "--to", "parquet", "--out", pods, input).err())
                .contains("must not be an input");
        assertThat(Cli.run("convert", "--to", "parquet", "--out", pods, "--demo")
                        .err())
                .contains("holds other files");
        assertThat(entries(pods)).containsExactly(input);

        convert(folder);
        assertThat(convert(folder).get("recordings")).hasSize(1);
        assertThat(Cli.run("summary", fleet).err()).contains("Query it with contrail sql");
        Files.writeString(fleet.resolve("_contrail/schema-version"), "2");
        assertThat(Cli.run("convert", "--to", "parquet", "--out", fleet, input).err())
                .contains("schema version 2");
        assertThat(Cli.run("sql", "FROM stalls", fleet).err()).contains("schema version 2");
    }

    private Path parcel(String name, Object size) throws IOException {
        Path file = new WrittenRecording()
                .event("shop.Parcel", 1, 1, Map.of("size", size))
                .write(pods.resolve(name));
        // Files that begin at one instant would be one run.
        return Pods.moved(file, Pods.NIGHT.plusSeconds(3600L * runs++), file);
    }

    private JsonNode convert(Object... inputs) throws IOException {
        return Cli.json(Stream.concat(
                        Stream.of("convert", "--zone", "UTC", "--to", "parquet", "--out", fleet), Stream.of(inputs))
                .toArray());
    }

    private static JsonNode rows(String query, Path source) throws IOException {
        return Cli.json("sql", "--zone", "UTC", query, source).get("rows");
    }

    private static List<Path> entries(Path parent) throws IOException {
        try (Stream<Path> entries = Files.list(parent)) {
            return entries.toList();
        }
    }
}
