package contrail.model.findings;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.exceptions.Rise;
import contrail.model.exceptions.Storm;
import contrail.model.exceptions.ThrowSite;
import contrail.model.exceptions.Thrown;
import contrail.model.facts.Topic;
import contrail.model.stalls.PoolTimeouts;
import contrail.model.stalls.Stalls;
import contrail.model.table.Method;
import contrail.model.waits.CodeOwners;
import contrail.model.wording.ExceptionWording;
import contrail.model.wording.StallWording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Storms of exceptions, and exceptions that belong to another finding's incident. */
final class ExceptionRules {
    static final String STORM = "exception-storm";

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
        String title = new StallWording(Stalls.of(scope), report.options()).when(storm.window()) + ", "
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
        report.add(
                storm.isSevere() ? Finding.Severity.WARNING : Finding.Severity.INFO,
                title,
                String.join(" ", detail),
                evidence,
                Rule.Loss.of(cost, source == null ? List.of() : source.stack()));
    }

    /** Takes ranked findings, and returns them with what exceptions add. They must then be ranked again. */
    static List<Finding> relate(List<Finding> ranked, Scope scope, TextOptions options) {
        List<Finding> findings = new ArrayList<>(ranked);
        Set<String> told = new HashSet<>();
        PoolTimeouts.of(scope).ifPresent(timeouts -> told.add(String.valueOf(timeouts.type())));
        for (int index = 0; index < Math.min(MOST_INCIDENTS, findings.size()); index++) {
            Finding finding = findings.get(index);
            if (finding.severity() != Finding.Severity.INFO && !finding.rule().equals(STORM)) {
                Optional<Rise> rise = Rise.in(finding.evidence()).filter(found -> told.add(subject(found)));
                findings.set(
                        index,
                        rise.map(found -> withRise(finding, found, options)).orElse(finding));
            }
        }
        findings.replaceAll(
                finding -> finding.rule().equals(STORM) ? beforeItsSymptoms(finding, ranked, scope) : finding);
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

    /** Where the code that throws is the busiest, a full CPU is the storm's doing, and so is its cost. */
    private static Finding beforeItsSymptoms(Finding storm, List<Finding> all, Scope scope) {
        Storm.Source source = Storm.of(scope).map(Storm::source).orElse(null);
        if (source == null) {
            return storm;
        }
        TimeRange window = storm.evidence().range();
        long cost = storm.costNanos();
        for (Finding other : all) {
            TimeRange busy = other.evidence().recordedRange();
            boolean isLoad = other.topic() == Topic.CPU_LOAD || other.topic() == Topic.THREAD_LOAD;
            boolean coincides = 2 * window.overlapNanos(busy.startNanos(), busy.endNanos()) > busy.lengthNanos();
            if (isLoad && other.recorded() && coincides && isBusiest(source.site(), other.evidence())) {
                cost = Math.max(cost, other.costNanos() + 1);
            }
        }
        return changed(storm, storm.title(), storm.detail(), cost);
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
            String counted =
                    " Meanwhile the JVM counted " + Units.count(rise.count(), "exception") + "," + against + ".";
            return changed(finding, finding.title(), finding.detail() + counted, finding.costNanos());
        }
        String what = (thrown.isSample() ? "at least " : "") + Units.count(rise.count()) + " "
                + options.shown(ExceptionWording.site(thrown.site()));
        String quote = ExceptionWording.quote(thrown, options);
        if (rise.onItsThreads()) {
            return changed(
                    finding,
                    finding.title() + " Meanwhile there were " + what + quote + ".",
                    finding.detail() + " Those exceptions were mostly on these threads, and stand" + against + ".",
                    finding.costNanos());
        }
        return changed(
                finding,
                finding.title(),
                finding.detail() + " Meanwhile there were " + what + "," + against + quote + ".",
                finding.costNanos());
    }

    private static Finding changed(Finding old, String title, String detail, long costNanos) {
        return new Finding(
                old.rule(),
                old.severity(),
                title,
                detail,
                old.recorded(),
                old.topic(),
                old.evidence(),
                costNanos,
                old.stack(),
                old.holderStack(),
                old.stall());
    }
}
