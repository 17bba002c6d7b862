package contrail.bench;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Holds the first finding of each recording that {@code tests/incidents/record} made to its labels. */
public final class IncidentScore {
    private static final List<String> LABELS = List.of("expected.tsv", "causes.tsv");

    private IncidentScore() {}

    /** The argument is the folder of the recordings. */
    public static void main(String[] arguments) throws IOException {
        CSVFormat format = CSVFormat.TDF.builder().setHeader().setQuote(null).get();
        int cases = 0;
        int right = 0;
        for (String labels : LABELS) {
            try (CSVParser rows = CSVParser.parse(Path.of("tests/incidents", labels), StandardCharsets.UTF_8, format)) {
                for (CSVRecord row : rows) {
                    Path recording = Path.of(arguments[0], row.get("case") + ".jfr");
                    if (Files.exists(recording)) {
                        String warning = firstWarning(recording);
                        boolean isRight = isRight(warning, row);
                        System.out.println((isRight ? "right " : "WRONG ") + row.get("case") + ": " + warning);
                        cases++;
                        right += isRight ? 1 : 0;
                    }
                }
            }
        }
        System.out.println(right + " of " + cases + " right");
        System.exit(cases > 0 && right == cases ? 0 : 1);
    }

    /** Empty if there is none. */
    private static String firstWarning(Path recording) throws IOException {
        JsonNode first = Cli.json("findings", recording).at("/findings/0");
        boolean warns = first.path("severity").asText().matches("(?i)warning|critical");
        return warns ? first.get("title").asText() : "";
    }

    private static boolean isRight(String warning, CSVRecord expected) {
        if (expected.get("warning").equals("no")) {
            return warning.isEmpty();
        }
        return Pattern.compile(expected.get("place")).matcher(warning).find()
                && Pattern.compile(expected.get("culprit")).matcher(warning).find();
    }
}
