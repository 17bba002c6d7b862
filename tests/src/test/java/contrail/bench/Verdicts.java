package contrail.bench;

import com.fasterxml.jackson.databind.JsonNode;
import contrail.fixtures.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.unit.IQuantity;
import org.openjdk.jmc.common.util.IPreferenceValueProvider;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.rules.IResult;
import org.openjdk.jmc.flightrecorder.rules.ResultToolkit;
import org.openjdk.jmc.flightrecorder.rules.RuleRegistry;
import org.openjdk.jmc.flightrecorder.rules.Severity;
import org.openjdk.jmc.flightrecorder.rules.TypedResult;
import org.openjdk.jmc.flightrecorder.rules.util.RulesToolkit;

/** Prints a Markdown table of what Contrail and Mission Control say first about each recording in a folder. */
public final class Verdicts {
    private static final String NO_WARNING = "No warning";

    private Verdicts() {}

    /** The argument is the folder. If it holds before.jfr and after.jfr, their comparison is a row too. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        System.out.println("| Case | Contrail's first finding | Mission Control's first rule |\n|---|---|---|");
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".jfr"))
                    .sorted()
                    .toList()) {
                row("`" + file.getFileName().toString().replace(".jfr", "") + "`", firstFinding(file), firstRule(file));
            }
        }
        Path before = folder.resolve("before.jfr");
        Path after = folder.resolve("after.jfr");
        if (Files.exists(before) && Files.exists(after)) {
            String headline = Cli.json("compare", before, after).get("headline").asText();
            row("`before` to `after`", headline, "Its rules take one recording");
        }
        // Mission Control's threads would keep the JVM alive.
        System.exit(0);
    }

    private static String firstFinding(Path file) throws IOException {
        JsonNode first = Cli.json("findings", file).at("/findings/0");
        boolean warns = first.path("severity").asText().matches("warning|critical");
        return warns ? first.get("title").asText() : NO_WARNING;
    }

    /** The warning with the highest score, as at the top of its automated analysis. */
    private static String firstRule(Path file) throws Exception {
        IItemCollection events = JfrLoaderToolkit.loadEvents(file.toFile());
        List<IResult> warnings = new ArrayList<>();
        for (Future<IResult> pending : RulesToolkit.evaluateParallel(
                        RuleRegistry.getRules(), events, IPreferenceValueProvider.DEFAULT_VALUES, 0)
                .values()) {
            try {
                IResult result = pending.get();
                if (result.getSeverity() == Severity.WARNING) {
                    warnings.add(result);
                }
            } catch (ExecutionException e) {
                System.err.println("A rule failed on " + file.getFileName() + ": " + e.getCause());
            }
        }
        warnings.sort(Comparator.comparingDouble(Verdicts::score)
                .reversed()
                .thenComparing(result -> result.getRule().getName()));
        if (warnings.isEmpty()) {
            return NO_WARNING;
        }
        IResult first = warnings.getFirst();
        String text = "*" + first.getRule().getName() + "*: "
                + ResultToolkit.populateMessage(first, first.getSummary(), false);
        List<String> others = warnings.stream()
                .skip(1)
                .map(result -> "*" + result.getRule().getName() + "*")
                .toList();
        return others.isEmpty() ? text : text + " It also warns under " + String.join(", ", others) + ".";
    }

    private static double score(IResult result) {
        IQuantity score = result.getResult(TypedResult.SCORE);
        return score == null ? result.getSeverity().getLimit() : score.doubleValue();
    }

    private static void row(String... cells) {
        System.out.println(Stream.of(cells)
                .map(cell -> cell.replaceAll("\\s+", " ").replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |")));
    }
}
