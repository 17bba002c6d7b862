import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;

/** Takes a data set and queries, and prints each answer on one line as a JSON array. It uses no code of Contrail. */
public final class SparkQueries {
    public static void main(String[] arguments) throws IOException, AnalysisException {
        SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.ansi.doubleQuotedIdentifiers", true)
                .getOrCreate();
        for (Path table : tables(Path.of(arguments[0]))) {
            spark.read()
                    .option("mergeSchema", true)
                    .parquet(table.toString())
                    .createTempView("`" + table.getFileName() + "`");
        }
        for (String query : List.of(arguments).subList(1, arguments.length)) {
            System.out.println(spark.sql(query).toJSON().collectAsList());
        }
        spark.stop();
    }

    private static List<Path> tables(Path dataSet) throws IOException {
        try (Stream<Path> entries = Files.list(dataSet)) {
            return entries.filter(entry -> !entry.endsWith("_contrail")).toList();
        }
    }
}
