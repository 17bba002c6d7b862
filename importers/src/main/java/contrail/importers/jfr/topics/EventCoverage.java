package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.RecorderSettings;
import contrail.importers.jfr.run.RunTables;
import contrail.model.data.facts.Coverage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Says whether a run was set up to record some event types, and how to record them. The first type is the main one. */
final class EventCoverage {
    private static final String NEVER_ON_OPENJ9 = "OpenJ9's recorder does not write these events.";
    private static final String NO_SWITCH_ON_OPENJ9 =
            "OpenJ9 has no switch for this. Use a current release, and end the recording with jcmd JFR.dump or JFR.stop.";

    private final RunTables tables;
    private final List<String> types;
    private final List<String> caveats = new ArrayList<>();
    private String openJ9Advice = NO_SWITCH_ON_OPENJ9;
    private boolean openJ9Records;

    EventCoverage(RunTables tables, String... types) {
        this.tables = tables;
        this.types = List.of(types);
    }

    /** OpenJ9 writes no settings, so the extractor has to know whether the release records these events. */
    EventCoverage recordedByOpenJ9(boolean records) {
        openJ9Records = records;
        return this;
    }

    EventCoverage unknownToOpenJ9() {
        openJ9Advice = NEVER_ON_OPENJ9;
        return this;
    }

    EventCoverage caveat(String sentence) {
        caveats.add(sentence);
        return this;
    }

    /** For events that are written when something happens. If they were on, having none means that nothing happened. */
    Coverage bySettings() {
        RecorderSettings settings = tables.settings();
        boolean on = types.stream().anyMatch(type -> tables.has(type) || settings.isEnabled(type));
        if (tables.openJ9()) {
            return new Coverage(on || openJ9Records, 0, advice(), List.copyOf(caveats), isPossible());
        }
        return new Coverage(on, settings.nanos(types.getFirst(), "threshold"), advice(), List.copyOf(caveats));
    }

    /** For periodic events and samples, which say nothing unless there are some. */
    Coverage byData(boolean found) {
        String type = types.getFirst();
        boolean onInVain = tables.settings().isEnabled(type) && !tables.has(type);
        String advice = onInVain ? type + " was on, but the recording holds no such event." : advice();
        return new Coverage(found, 0, advice, List.copyOf(caveats), isPossible());
    }

    private boolean isPossible() {
        return !tables.openJ9() || !openJ9Advice.equals(NEVER_ON_OPENJ9);
    }

    private String advice() {
        if (tables.openJ9()) {
            return openJ9Advice;
        }
        String options = types.stream().map(type -> type + "#enabled=true").collect(Collectors.joining(","));
        return "Record with -XX:StartFlightRecording:" + options + " (JDK 17 or later).";
    }
}
