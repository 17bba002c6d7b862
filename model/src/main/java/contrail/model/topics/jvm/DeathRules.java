package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Method;
import contrail.model.data.text.Secrets;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Status;
import contrail.model.topics.memory.Leak;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JVM that ran out of memory, crashed, was killed or was told to end. */
public final class DeathRules {
    public static final List<Rule> ALL = List.of(Rule.of(
                    "jvm-failure",
                    "Failures",
                    "The JVM crashed, ran out of memory or was killed for want of it, which is critical. An exit that was asked for, or the death of an earlier run, is a note.",
                    DeathRules::check)
            .explaining(DeathRules::explains));

    /** The files tell of one failure at slightly different times. */
    private static final long TOGETHER_NANOS = 60_000_000_000L;

    record Figures(
            JvmFailure.Kind kind, int reports, @Nullable Method site) implements Status.Permanent {
        @Override
        public Status status() {
            return kind == JvmFailure.Kind.OUT_OF_MEMORY ? Status.UNKNOWN : Status.OVER;
        }
    }

    private DeathRules() {}

    /** The first failure of each kind is told, from the file that says most. Those after it mostly follow from it. */
    private static void check(Scope scope, Rule.Report report) {
        Map<JvmFailure.Kind, List<JvmFailure>> byKind = Stream.concat(
                        scope.facts().all(JvmFailure.class).stream(), thrown(scope))
                .filter(failure -> scope.range().contains(failure.timeNanos()))
                .sorted(Comparator.comparingLong(JvmFailure::timeNanos))
                .collect(Collectors.groupingBy(JvmFailure::kind, TreeMap::new, Collectors.toList()));
        for (List<JvmFailure> all : byKind.values()) {
            List<JvmFailure> ofRun = all.stream()
                    .filter(failure -> !isOfEarlierRun(scope, failure))
                    .toList();
            List<JvmFailure> failures = ofRun.isEmpty() ? all : ofRun;
            long until = failures.getFirst().timeNanos() + TOGETHER_NANOS;
            JvmFailure fullest = failures.stream()
                    .filter(failure -> failure.timeNanos() <= until)
                    .max(Comparator.comparing(
                                    (JvmFailure failure) -> failure.memory().heapBytes() > 0)
                            .thenComparing(failure -> !failure.stack().isEmpty()))
                    .orElseThrow();
            tell(scope, fullest, failures.size(), report);
        }
    }

    /** The errors of direct buffers and of the metaspace have findings of their own. */
    private static Stream<JvmFailure> thrown(Scope scope) {
        List<JvmFailure> failures = new ArrayList<>();
        for (Exceptions exceptions : scope.facts().all(Exceptions.class)) {
            EventTable table = exceptions.table();
            exceptions.forEach(scope, row -> {
                if (!"java.lang.OutOfMemoryError"
                        .equals(table.symbols().text(exceptions.type().getInt(row)))) {
                    return;
                }
                String message = table.symbols().text(exceptions.message().getInt(row), "");
                if (!message.matches("(?is).*(direct buffer|metaspace|class space).*|")) {
                    failures.add(new JvmFailure(
                            table.start(row),
                            JvmFailure.Kind.OUT_OF_MEMORY,
                            message,
                            scope.recording().threadName(table.thread(row)),
                            new EventRef(table, row).stack(),
                            JvmFailure.Memory.UNKNOWN,
                            "recording"));
                }
            });
        }
        return failures.stream();
    }

    private static boolean isOfEarlierRun(Scope scope, JvmFailure failure) {
        return JvmStart.of(scope.facts()).isWithin(-TOGETHER_NANOS, failure.timeNanos());
    }

    private static void tell(Scope scope, JvmFailure failure, int reports, Rule.Report report) {
        Optional<Method> site = JvmWording.site(scope.recording(), failure.stack());
        String thread = failure.thread().isEmpty() ? "" : ", on " + Secrets.mask(failure.thread());
        String place = site.map(method -> " in " + method.sourceName() + thread)
                .orElse(failure.kind() == JvmFailure.Kind.CRASH ? thread : "");
        String remark = failure.detail().isEmpty() ? "" : " (" + failure.detail() + ")";
        boolean isEarlier = isOfEarlierRun(scope, failure);
        String title = report.options().when(new TimeRange(failure.timeNanos(), failure.timeNanos()))
                + (isEarlier ? ", an earlier run of the JVM " : ", the JVM ") + verb(failure) + remark + place + "."
                + memory(failure);
        String detail = "The " + failure.source() + " says so"
                + (reports > 1 ? ", and there are " + Units.count(reports, "such report") : "") + ". "
                + meaning(failure);
        Finding.Severity severity =
                isEarlier || failure.kind() == JvmFailure.Kind.EXIT ? Finding.Severity.INFO : Finding.Severity.CRITICAL;
        report.about(new Figures(failure.kind(), reports, site.orElse(null)))
                .add(severity, title, detail.strip(), scope, Rule.Loss.of(0, failure.stack()));
    }

    private static String verb(JvmFailure failure) {
        return switch (failure.kind()) {
            case OUT_OF_MEMORY -> "ran out of memory";
            case NATIVE_MEMORY -> "ran out of native memory";
            case CRASH -> "crashed";
            case KILLED -> "was killed by the kernel for want of memory";
            case EXIT -> "was told to end";
        };
    }

    private static String meaning(JvmFailure failure) {
        if (failure.detail().contains("native thread") || failure.detail().contains("create a thread")) {
            return "The system refused another thread. Look at how many there are, and at the limits of the user and the container.";
        }
        return switch (failure.kind()) {
            case OUT_OF_MEMORY ->
                "The code that failed need not be the one that keeps the memory; a heap dump shows that.";
            case NATIVE_MEMORY -> "The system refused it memory, so a larger heap would make it worse.";
            case CRASH -> "A crash in a native library is that library's to mend.";
            case KILLED -> "The heap, and what the JVM takes beside it, must fit into the machine or the container.";
            case EXIT -> "";
        };
    }

    private static String memory(JvmFailure failure) {
        JvmFailure.Memory memory = failure.memory();
        String words = "";
        if (failure.kind() != JvmFailure.Kind.CRASH && memory.heapUsedBytes() > 0 && memory.heapBytes() > 0) {
            words += " The heap had " + Units.bytes(memory.heapUsedBytes()) + " of " + Units.bytes(memory.heapBytes())
                    + " in use.";
        }
        if (failure.kind() != JvmFailure.Kind.CRASH && memory.residentBytes() > 0) {
            words += " The process took " + Units.bytes(memory.residentBytes()) + ".";
        }
        if (failure.kind() == JvmFailure.Kind.NATIVE_MEMORY && memory.machineFreeBytes() >= 0) {
            words += " The machine had " + Units.bytes(memory.machineFreeBytes()) + " free.";
        }
        return words;
    }

    /** It leads, unless a leak names what filled the heap. */
    private static boolean explains(Finding failure, Finding other) {
        boolean namesCause = other.facts() instanceof Leak leak && leak.suspect() != null;
        return failure.severity() == Finding.Severity.CRITICAL
                && (other.topic() == Topic.COLLECTIONS || other.topic() == Topic.PAUSES)
                && !namesCause;
    }
}
