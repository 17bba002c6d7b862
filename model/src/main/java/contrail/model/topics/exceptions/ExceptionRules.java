package contrail.model.topics.exceptions;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.BusyThreads;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.wording.StallWording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Storms of exceptions, and exceptions that belong to another finding's incident. */
public final class ExceptionRules {
    public static final List<Rule> ALL = List.of(Rule.of(
                    "exception-storm",
                    "Exceptions",
                    "10,000 exceptions come at 5,000 a second, or as a note at 1,000. Misses in looking for classes at start-up do not count.",
                    ExceptionRules::storm,
                    Topic.EXCEPTION_COUNTS,
                    Topic.EXCEPTIONS)
            .explaining(ExceptionRules::explains));

    /** A guess at the time to make, throw and catch one exception. The JVM does that mostly where samples do not look. */
    private static final long NANOS_EACH = 5_000;

    private static final int MOST_INCIDENTS = 8;

    private ExceptionRules() {}

    static void storm(Scope scope, Rule.Report report) {
        Storm storm = Storm.of(scope).orElse(null);
        if (storm == null) {
            return;
        }
        Storm.Source source = storm.source();
        Scope evidence = scope.with(storm.window());
        String title = report.options().when(storm.window()) + ", "
                + Units.count(storm.count(), "exception") + " were thrown, "
                + Units.count(Math.round(storm.perSecond())) + " a second.";
        List<String> detail = new ArrayList<>();
        if (source != null) {
            title += " " + culprit(source, report.options());
            detail.add(
                    source.events() == null
                            ? "Inferred: " + Units.percent(source.share())
                                    + " of the samples inside the constructor of an exception are there."
                            : "Going by the events, that is " + Units.percent(source.share()) + " of them.");
            List<Method> own = CodeOwners.of(scope.recording()).own(source.stack());
            if (own.size() > 1) {
                detail.add("Throwing code: "
                        + StallWording.path(own.stream().limit(5).toList()) + ".");
            }
        } else if (scope.facts().coverage(Topic.EXCEPTIONS).recorded()) {
            detail.add("No one class and site accounts for much of that.");
        }
        detail.add("Either work is failing, or exceptions steer the normal flow and cost CPU time and memory.");
        detail.addAll(ExceptionWording.notes(scope.facts()));
        long mostNanos =
                Math.round(storm.window().lengthNanos() * BusyThreads.during(scope.recording(), storm.window()));
        long cost = source != null && isBusiest(source.site(), evidence)
                ? mostNanos
                : Math.min(mostNanos, storm.count() * NANOS_EACH);
        report.about(storm)
                .add(
                        storm.isSevere() ? Finding.Severity.WARNING : Finding.Severity.INFO,
                        title,
                        String.join(" ", detail),
                        evidence,
                        Rule.Loss.of(cost, source == null ? List.of() : source.stack()));
    }

    /** Takes ranked findings, and returns them with the exceptions that rose during each. */
    public static List<Finding> withRises(List<Finding> ranked, Scope scope, TextOptions options) {
        List<Finding> findings = new ArrayList<>(ranked);
        Set<String> told = new HashSet<>();
        PoolTimeouts.of(scope).ifPresent(timeouts -> told.add(String.valueOf(timeouts.type())));
        for (int index = 0; index < Math.min(MOST_INCIDENTS, findings.size()); index++) {
            Finding finding = findings.get(index);
            if (finding.severity() != Finding.Severity.INFO && !(finding.facts() instanceof Storm)) {
                Optional<Rise> rise = Rise.in(finding.evidence()).filter(found -> told.add(subject(found)));
                findings.set(
                        index,
                        rise.map(found -> withRise(finding, found, options)).orElse(finding));
            }
        }

        return findings;
    }

    private static String culprit(Storm.Source source, TextOptions options) {
        String site = ExceptionWording.site(source.site());
        Thrown events = source.events();
        if (events == null) {
            return "Samples point at " + site + " (inferred).";
        }
        return (source.share() > 0.5 ? "Most were " : "Many were ") + site + ExceptionWording.quote(events, options)
                + ".";
    }

    private static boolean isBusiest(ThrowSite site, Scope window) {
        return BusyThreads.busiestOwnMethod(window)
                .filter(method -> method.equals(site.caller()))
                .isPresent();
    }

    /** Where the code that throws is the busiest, a full CPU is the storm's doing. */
    private static boolean explains(Finding cause, Finding effect) {
        TimeRange busy = effect.evidence().recordedRange();
        return cause.facts() instanceof Storm storm
                && storm.source() instanceof Storm.Source source
                && (effect.topic() == Topic.CPU_LOAD || effect.topic() == Topic.THREAD_LOAD)
                && 2 * storm.window().overlapNanos(busy) > busy.lengthNanos()
                && isBusiest(source.site(), effect.evidence());
    }

    private static String subject(Rise rise) {
        Thrown thrown = rise.thrown();
        return thrown == null ? "" : String.valueOf(thrown.site().type());
    }

    /** What the incident's own threads threw is part of the verdict. What others threw may be chance, and goes into the detail. */
    private static Finding withRise(Finding finding, Rise rise, TextOptions options) {
        Thrown thrown = rise.thrown();
        String against = " against " + (rise.elsewhere() == 0 ? "none" : Units.count(rise.elsewhere()))
                + " in the rest of the recording";
        if (thrown == null) {
            return finding.followedBy(
                    "", "Meanwhile the JVM counted " + Units.count(rise.count(), "exception") + "," + against + ".");
        }
        String what = (thrown.isSample() ? "at least " : "") + Units.count(rise.count()) + " "
                + options.shown(ExceptionWording.site(thrown.site()));
        String quote = ExceptionWording.quote(thrown, options);
        if (rise.onItsThreads()) {
            return finding.followedBy(
                    "Meanwhile there were " + what + quote + ".",
                    "Those exceptions were mostly on these threads, and stand" + against + ".");
        }
        return finding.followedBy("", "Meanwhile there were " + what + "," + against + quote + ".");
    }
}
