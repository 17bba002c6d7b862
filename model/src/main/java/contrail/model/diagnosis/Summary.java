package contrail.model.diagnosis;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.ThreadInfo;
import contrail.model.data.Key;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.ModuleDescriptors;
import contrail.model.data.facts.Throttled;
import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import contrail.model.data.text.HarmlessSettings;
import contrail.model.data.text.Units;
import contrail.model.rules.FactValues;
import contrail.model.rules.Finding;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import contrail.model.threads.wording.ThrottleWording;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The facts about a recording, and its findings, as the overview and the report list them. */
public final class Summary {

    private Summary() {}

    public static Map<String, String> facts(Recording recording, TextOptions options) {
        Map<String, String> facts = new LinkedHashMap<>();
        Origin origin = recording.origin();
        long virtual = recording.threads().stream().filter(ThreadInfo::virtual).count();
        String types = origin.kind().compareTo(Origin.Kind.THREAD_DUMP) >= 0
                ? ""
                : " of " + Units.count(recording.tables().size(), "type");
        facts.put("VM", requireNonNullElse(origin.vm(), "not recorded"));
        facts.put("Time", options.range(recording.isPartial() ? recording.span() : recording.extent()));
        facts.put(
                "Contents",
                contents(recording) + types + ", "
                        + Units.count(recording.threads().size() - 1, "thread")
                        + (virtual > 0 ? " (" + Units.count(virtual) + " virtual)" : ""));
        if (origin.mainArguments() != null) {
            facts.put("Application", options.shown(HarmlessSettings.command(origin.mainArguments())));
        }
        if (origin.jvmArguments() != null) {
            facts.put("JVM arguments", options.shown(HarmlessSettings.jvmArguments(origin.jvmArguments())));
        }
        if (!origin.notes().isEmpty()) {
            facts.put("Notes", String.join(" ", origin.notes()));
        }
        ThrottleWording.notes(recording.facts().all(Throttled.class)).forEach(note -> facts.put("Throttled", note));
        return facts;
    }

    /** As in "3,529 events" or "3 thread dumps". */
    public static String contents(Recording recording) {
        if (recording.origin().kind() == Origin.Kind.GC_LOG) {
            return Units.count(GarbageCollections.of(recording.facts()).size(), "collection");
        }
        if (recording.origin().kind() == Origin.Kind.MODULES) {
            return Units.count(ModuleDescriptors.byName(recording.facts()).size(), "module");
        }
        boolean onlyDumps = recording.origin().kind() == Origin.Kind.THREAD_DUMP;
        return onlyDumps
                ? Units.count(recording.facts().dumps().size(), "thread dump")
                : Units.count(recording.eventCount(), "event");
    }

    public static Listing<Finding> findings(List<Finding> findings) {
        return Listing.of("findings", "", findings, finding -> Key.named(finding.rule(), finding.title()))
                .withData("rule", ValueType.TEXT, Finding::rule)
                .with(
                        "severity",
                        "Severity",
                        ValueType.TEXT,
                        finding -> finding.severity().toString())
                .with("title", "Finding", ValueType.TEXT, Finding::title)
                .with("detail", "Detail", ValueType.TEXT, Finding::detail)
                .withData("recorded", ValueType.TEXT, Finding::recorded)
                .withData(
                        "costNanos",
                        ValueType.DURATION,
                        finding -> finding.costNanos() > 0 ? finding.costNanos() : Column.ABSENT)
                .withData(
                        "from",
                        ValueType.TIME,
                        finding -> finding.recorded()
                                ? finding.evidence().recordedRange().startNanos()
                                : Column.ABSENT)
                .withData(
                        "to",
                        ValueType.TIME,
                        finding -> finding.recorded()
                                ? finding.evidence().recordedRange().endNanos()
                                : Column.ABSENT)
                .withData("stack", ValueType.TEXT, finding -> Frame.texts(finding.stack()))
                .withData("facts", ValueType.TEXT, finding -> FactValues.of(finding.facts()))
                .withData("explains", ValueType.TEXT, Finding::explains)
                .withData("advice", ValueType.TEXT, finding -> finding.advice().isEmpty() ? null : finding.advice())
                .withData("status", ValueType.TEXT, finding -> finding.status().toString());
    }

    public static Listing<Problem> problems(List<Problem> problems) {
        return Listing.of("problems", "", problems, problem -> Key.named(problem.source(), problem.message()))
                .withData("source", ValueType.TEXT, Problem::source)
                .withData("message", ValueType.TEXT, Problem::message);
    }
}
