package contrail.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import contrail.fixtures.Cli;
import contrail.fixtures.Pods;
import contrail.importers.files.Scratch;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Requires Spark to give DuckDB's answers on a small fleet. Run it with {@code tests/run spark}. */
final class SparkAgreement {
    private SparkAgreement() {}

    public static void main(String[] arguments) throws Exception {
        try (Scratch scratch = new Scratch()) {
            Path fleet = scratch.folder().resolve("fleet");
            Cli.json(
                    "convert",
                    "--to",
                    "parquet",
                    "--out",
                    fleet,
                    Pods.smallFleet(scratch.folder().resolve("pods")));
            List<String> queries = List.of(
                    Pods.documentedQuery(Path.of("")),
                    countsOfEveryTable(fleet),
                    "SELECT recording, gift FROM \"shop.Parcel\" WHERE gift");
            List<String> answers = askSpark(fleet, queries);
            assertThat(answers).hasSameSizeAs(queries);
            for (int i = 0; i < queries.size(); i++) {
                JsonNode expected =
                        Cli.json("sql", "--zone", "UTC", queries.get(i), fleet).get("rows");
                assertThat(expected).isNotEmpty();
                assertThat(new ObjectMapper().readTree(answers.get(i))).isEqualTo(expected);
                System.out.println("Spark and DuckDB agree on " + Units.count(expected.size(), "row") + ", such as "
                        + expected.get(0));
            }
        }
    }

    private static String countsOfEveryTable(Path fleet) throws IOException {
        try (Stream<Path> entries = Files.list(fleet)) {
            String counts = entries.map(entry -> String.valueOf(entry.getFileName()))
                    .filter(name -> !name.startsWith("_"))
                    .map(name -> "SELECT '" + name + "' AS name, count(*) AS n FROM \"" + name + "\"")
                    .collect(Collectors.joining(" UNION ALL "));
            return counts + " ORDER BY name";
        }
    }

    private static List<String> askSpark(Path fleet, List<String> queries) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                Files.readString(Path.of("tests/spark/target/classpath.txt")).strip(),
                "tests/spark/SparkQueries.java",
                fleet.toString()));
        command.addAll(queries);
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        Process spark = builder.start();
        String output = new String(spark.getInputStream().readAllBytes(), UTF_8);
        assertThat(spark.waitFor()).as("Spark's exit status").isZero();
        return output.lines().filter(line -> line.startsWith("[")).toList();
    }
}
