package contrail.model.diagnosis;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Parallel;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs rules, and puts each cause before its effects. A finding ranks by its severity, then by the time lost to it and to what it explains. */
public final class Ranking {
    private record Weighed(Finding finding, long nanos, boolean isBackground) {}

    private static final Comparator<Weighed> FIRST_LAST = Comparator.comparing((Weighed one) -> one.finding.severity())
            .thenComparing(one -> one.finding.recorded())
            .thenComparingLong(Weighed::nanos)
            .thenComparing(one -> !one.isBackground)
            .thenComparingInt(one -> one.finding.explains().size());

    private Ranking() {}

    public static List<Finding> of(List<Rule> rules, Scope scope, TextOptions options) {
        Map<Rule, List<Finding>> byRule = new LinkedHashMap<>();
        List<List<Finding>> results = Parallel.map(rules, rule -> rule.apply(scope, options));
        for (int i = 0; i < rules.size(); i++) {
            byRule.put(rules.get(i), results.get(i));
        }
        List<Finding> found = byRule.values().stream()
                .flatMap(List::stream)
                .filter(Finding::recorded)
                .toList();
        List<Weighed> weighed = new ArrayList<>();
        byRule.forEach((rule, findings) -> findings.forEach(finding -> weighed.add(weigh(rule, finding, found))));
        // A cause that tells a stall, or the work of the same threads, in its own words replaces the plain telling.
        List<Finding> all = weighed.stream().map(Weighed::finding).toList();
        weighed.removeIf(one -> all.stream()
                .anyMatch(
                        cause -> cause.explains().contains(one.finding.rule()) && isAboutTheSame(cause, one.finding)));
        // Rules that share their subject say only once that it was not recorded.
        Set<String> unrecorded = new HashSet<>();
        weighed.removeIf(one -> !one.finding.recorded() && !unrecorded.add(one.finding.title()));
        return weighed.stream()
                .sorted(FIRST_LAST.reversed())
                .map(Weighed::finding)
                .toList();
    }

    private static Weighed weigh(Rule rule, Finding cause, List<Finding> found) {
        List<Finding> effects = found.stream()
                .filter(other -> cause.recorded()
                        && !other.rule().equals(rule.id())
                        && rule.explains().test(cause, other))
                .toList();
        long nanos = cause.costNanos()
                + effects.stream().mapToLong(Finding::costNanos).sum();
        long unexplainedStall = found.stream()
                .filter(other -> rule.isBackground()
                        && other.stall() != null
                        && other.severity() == cause.severity()
                        && !effects.contains(other))
                .mapToLong(Finding::costNanos)
                .max()
                .orElse(nanos);
        return new Weighed(cause.explaining(effects), Math.min(nanos, unexplainedStall), rule.isBackground());
    }

    private static boolean isAboutTheSame(Finding cause, Finding effect) {
        if (effect.stall() != null) {
            return effect.stall().equals(cause.stall());
        }
        return !effect.evidence().threads().isAll()
                && effect.evidence().threads().equals(cause.evidence().threads());
    }
}
