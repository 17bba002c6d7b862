package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.table.Method;
import contrail.model.data.text.Secrets;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.threads.waits.CodeOwners;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JVM that ran out of memory or crashed, and said so in a dump. */
public final class DeathRules {
    public static final List<Rule> ALL = List.of(Rule.of("jvm-failure", "Thread dumps", DeathRules::check));

    record Figures(
            JvmFailure.Kind kind, int dumps, @Nullable Method site) {}

    private DeathRules() {}

    /** The first failure is told. Those after it mostly follow from it. */
    private static void check(Scope scope, Rule.Report report) {
        List<JvmFailure> failures = scope.facts().all(JvmFailure.class).stream()
                .filter(failure -> scope.range().contains(failure.timeNanos()))
                .toList();
        if (failures.isEmpty()) {
            return;
        }
        JvmFailure first = failures.getFirst();
        Optional<Method> site = JvmWording.site(scope.recording(), first.stack())
                .filter(_ -> !CodeOwners.of(scope.recording())
                        .outsideJdk(first.stack())
                        .isEmpty());
        String place = site.map(method -> " in " + method.sourceName() + ", on " + Secrets.mask(first.thread()))
                .orElse("");
        String remark = first.detail().isEmpty() ? "" : " (" + first.detail() + ")";
        boolean crashed = first.kind() == JvmFailure.Kind.CRASH;
        String title = "At " + report.options().time(first.timeNanos()) + ", the JVM "
                + (crashed ? "crashed" : "ran out of memory") + remark + place + "." + heap(first);
        String detail = crashed
                ? "It wrote the javacore as it crashed."
                : "It wrote the javacore for an OutOfMemoryError. The code that failed need not be the one that keeps the memory; a heap dump shows that.";
        report.about(new Figures(first.kind(), failures.size(), site.orElse(null)))
                .add(Finding.Severity.CRITICAL, title, detail, scope, Rule.Loss.of(0, first.stack()));
    }

    private static String heap(JvmFailure failure) {
        boolean tells = failure.kind() == JvmFailure.Kind.OUT_OF_MEMORY
                && failure.heapUsedBytes() > 0
                && failure.heapBytes() > 0;
        return tells
                ? " The heap had " + Units.bytes(failure.heapUsedBytes()) + " of " + Units.bytes(failure.heapBytes())
                        + " in use."
                : "";
    }
}
