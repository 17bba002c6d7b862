package contrail.simulation;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Measures the inference of holders on simulated servers, and prints a Markdown table.
 * The optional arguments are how many of the worst seeds to show in detail, and how many seeds to run.
 */
public final class Simulation {
    private static final int SEEDS = 500;

    /** The inferences were developed on seeds up to this one, so no score counts those. */
    private static final long TUNED_SEEDS = 100_000;

    /** A server that stalled for less than this has no story to tell. */
    private static final long LEAST_STALLED = Clock.millis(1000);

    private Simulation() {}

    public static void main(String[] arguments) {
        int worst = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 0;
        List<Outcome> outcomes = run(arguments.length > 1 ? Integer.parseInt(arguments[1]) : SEEDS);
        System.out.println("| Cases | Seeds | Right | Wrong | Silent | Wrong, of the blamed time |");
        System.out.println("|---|--:|--:|--:|--:|--:|");
        printRow("All", outcomes);
        printRows("Resource", outcomes, Scenario::shared);
        printRows("Holder", outcomes, Scenario::holder);
        printRows("Layout", outcomes, Scenario::layout);
        printRows("Threshold in ms", outcomes, Scenario::thresholdMillis);
        printRows("Work after the release", outcomes, Scenario::worksAfterRelease);
        printRows("Wake-up lag over 3 ms", outcomes, scenario -> scenario.lagMillis() > 3);
        printWorst(
                "Most wrong",
                outcomes,
                worst,
                Comparator.comparingDouble(Outcome::wrong).reversed());
        List<Outcome> knowable = outcomes.stream()
                .filter(outcome -> outcome.scenario().holder() != Scenario.Work.NO_TRACE)
                .toList();
        printWorst(
                "Most silent, of those whose holder left a trace",
                knowable,
                worst,
                Comparator.comparingDouble(outcome -> outcome.right() + outcome.wrong()));
    }

    static List<Outcome> run(int seeds) {
        return LongStream.rangeClosed(TUNED_SEEDS + 1, TUNED_SEEDS + seeds)
                .parallel()
                .mapToObj(seed -> new Server(seed).run())
                .filter(outcome -> outcome.stalledNanos() >= LEAST_STALLED)
                .toList();
    }

    private static <T extends Comparable<T>> void printRows(
            String title, List<Outcome> outcomes, Function<Scenario, T> trait) {
        Map<T, List<Outcome>> groups = outcomes.stream()
                .collect(Collectors.groupingBy(
                        outcome -> trait.apply(outcome.scenario()), TreeMap::new, Collectors.toList()));
        groups.forEach((value, group) -> printRow(
                title + ": " + value.toString().toLowerCase(Locale.ROOT).replace('_', ' '), group));
    }

    private static void printRow(String title, List<Outcome> outcomes) {
        Score score = Score.of(outcomes);
        System.out.printf(
                Locale.ROOT,
                "| %s | %d | %.1f%% | %.1f%% | %.1f%% | %.1f%% |%n",
                title,
                score.seeds(),
                100 * score.right(),
                100 * score.wrong(),
                100 * score.silent(),
                100 * score.wrongOfBlamed());
    }

    private static void printWorst(String title, List<Outcome> outcomes, int count, Comparator<Outcome> worstFirst) {
        outcomes.stream().sorted(worstFirst).limit(count).forEach(outcome -> {
            System.out.printf("%n%s: %s%n", title, outcome.scenario());
            outcome.detail().forEach(line -> System.out.println("    " + line));
        });
    }
}
