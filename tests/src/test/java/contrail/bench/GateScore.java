package contrail.bench;

import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Scope;
import contrail.model.diagnosis.compare.CompareWording;
import contrail.model.diagnosis.compare.Comparison;
import contrail.model.diagnosis.compare.Per;
import contrail.model.rules.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * How often {@code compare --fail-on warning} fails for an unchanged {@link GateProgram}, and for one with a planted regression:
 * {@code GateScore FOLDER [FIRST LAST]}, for those rounds. Recordings that the folder has already are judged without recording again.
 */
final class GateScore {
    private static final int ROUNDS = 10;

    private final Path folder;
    private final Map<String, IntSummaryStatistics> scores = new TreeMap<>();

    private GateScore(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] args) throws Exception {
        GateScore score = new GateScore(Files.createDirectories(Path.of(args[0])));
        int first = args.length > 2 ? Integer.parseInt(args[1]) : 1;
        int last = args.length > 2 ? Integer.parseInt(args[2]) : ROUNDS;
        for (int round = first; round <= last; round++) {
            for (GateProgram.Shape shape : GateProgram.Shape.values()) {
                score.round(shape.name().toLowerCase(Locale.ROOT), round);
            }
        }
        score.scores.forEach(
                (what, counts) -> System.out.println(what + ": " + counts.getSum() + " of " + counts.getCount()));
    }

    private void round(String shape, int round) throws Exception {
        String plant = round % 2 == 0 ? "added" : "slower";
        String culprit = round % 2 == 0 ? ".audit" : ".rank";
        Scope base = run(shape, "none", round + "-base");
        Scope same = run(shape, "none", round + "-same");
        Scope planted = run(shape, plant, round + "-" + plant);
        for (Per per : List.of(Per.SECOND, new Per("gate.Request"))) {
            String prefix = per + ", " + shape;
            count(prefix + ", unchanged, fails", round, Comparison.of(base, same, per), GateScore::fails);
            Comparison regression = Comparison.of(base, planted, per);
            count(prefix + ", regression, fails", round, regression, GateScore::fails);
            count(
                    prefix + ", regression, is named first",
                    round,
                    regression,
                    comparison -> comparison.changes().getFirst().isReal()
                            && comparison.changes().getFirst().name().endsWith(culprit));
            count(prefix + ", fix, fails", round, Comparison.of(planted, same, per), GateScore::fails);
        }
    }

    private void count(String what, int round, Comparison comparison, Predicate<Comparison> test) {
        boolean holds = test.test(comparison);
        scores.computeIfAbsent(what, _ -> new IntSummaryStatistics()).accept(holds ? 1 : 0);
        if (holds != what.contains("regression")) {
            System.out.println("Round " + round + ", " + what + ": " + holds + ". " + CompareWording.lead(comparison));
        }
    }

    private static boolean fails(Comparison comparison) {
        return comparison.fails(Finding.Severity.WARNING);
    }

    private Scope run(String shape, String plant, String name) throws Exception {
        Path file = folder.resolve(shape + "-" + name + ".jfr");
        if (!Files.exists(file)) {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            int status = new ProcessBuilder(
                            java,
                            "-Xmx256m",
                            "-XX:+UseG1GC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            GateProgram.class.getName(),
                            shape,
                            plant,
                            file.toString())
                    .inheritIO()
                    .start()
                    .waitFor();
            if (status != 0) {
                throw new IOException("Could not record " + file);
            }
        }
        return Scope.of(
                Importers.load(LoadRequest.of(List.of(file))).recordings().getFirst());
    }
}
