package contrail.views.overview;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.Units;
import contrail.model.findings.Finding;
import contrail.views.draw.Look;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The facts about a recording, and its findings, as the overview and the report list them. */
public final class Summary {
    private Summary() {}

    public static Map<String, String> facts(Recording recording, Look look) {
        Map<String, String> facts = new LinkedHashMap<>();
        Origin origin = recording.origin();
        long virtual = recording.threads().stream().filter(ThreadInfo::virtual).count();
        facts.put("VM", requireNonNullElse(origin.vm(), "not recorded"));
        facts.put("Time", look.range(recording.span()));
        facts.put(
                "Contents",
                Units.count(recording.eventCount(), "event") + " of "
                        + Units.count(recording.tables().size(), "type") + ", "
                        + Units.count(recording.threads().size() - 1, "thread")
                        + (virtual > 0 ? " (" + Units.count(virtual) + " virtual)" : ""));
        if (origin.mainArguments() != null) {
            facts.put("Application", look.arguments(origin.mainArguments()));
        }
        if (origin.jvmArguments() != null) {
            facts.put("JVM arguments", look.arguments(origin.jvmArguments()));
        }
        if (!origin.notes().isEmpty()) {
            facts.put("Notes", String.join(" ", origin.notes()));
        }
        return facts;
    }

    public static Listing<Finding> findings(List<Finding> findings) {
        return Listing.of("findings", "", findings)
                .with("rule", "", Cell.TEXT, Finding::rule)
                .with(
                        "severity",
                        "Severity",
                        Cell.TEXT,
                        finding -> finding.severity().toString())
                .with("title", "Finding", Cell.TEXT, Finding::title)
                .with("detail", "Detail", Cell.TEXT, Finding::detail)
                .with("recorded", "", Cell.TEXT, Finding::recorded);
    }
}
