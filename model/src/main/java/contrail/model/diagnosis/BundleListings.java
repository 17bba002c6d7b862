package contrail.model.diagnosis;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.Origin;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.InputFiles;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.LoggedLines;
import contrail.model.data.facts.MachineReadings;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What came with a recording: its files, the lines of its logs, and what is still worth asking for. */
public final class BundleListings {
    private BundleListings() {}

    public static Listing<InputFiles.File> files(List<InputFiles.File> files) {
        return Listing.of("files", "Files", files, file -> Key.named(file.name()))
                .with("path", "File", ValueType.TEXT, InputFiles.File::name)
                .with("kind", "Read as", ValueType.TEXT, InputFiles.File::kind)
                .withData("read", ValueType.TEXT, file -> switch (file.outcome()) {
                    case READ -> "whole";
                    case PART -> "part";
                    case SKIPPED, FAILED -> "no";
                })
                .withDisplay("Outcome", ValueType.TEXT, file -> file.outcome().label())
                .withData("reason", ValueType.TEXT, InputFiles.File::reason)
                .withDisplay("Why", ValueType.TEXT, file -> requireNonNullElse(file.reason(), ""));
    }

    /** In order of time. */
    public static Listing<EventRef> lines(Scope scope) {
        List<EventRef> lines = scope.recording().tables().stream()
                .filter(table -> table.type().name().equals(LoggedLines.TYPE.name()))
                .findFirst()
                .map(scope::events)
                .orElse(List.of());
        return Listing.of("lines", "Log lines", lines, line -> Key.event(scope.recording(), line))
                .with("time", "Time", ValueType.TIME, EventRef::start)
                .with("level", "Level", ValueType.TEXT, line -> line.text(LoggedLines.LEVEL))
                .with("thread", "Thread", ValueType.TEXT, line -> line.text(LoggedLines.THREAD))
                .with("message", "Message", ValueType.TEXT, line -> line.text(LoggedLines.MESSAGE));
    }

    /** A sentence for each kind of file that would add to these. */
    public static List<String> wanted(Recording recording) {
        Facts facts = recording.facts();
        boolean openJ9 = recording.origin().isOpenJ9();
        List<String> wanted = new ArrayList<>();
        if (facts.dumps().stream().filter(ThreadDump::complete).count() < 2) {
            wanted.add("Three thread dumps, ten seconds apart, while it is slow: "
                    + (openJ9 ? "kill -3 PID." : "jcmd PID Thread.print -l."));
        }
        if (recording.origin().kind() != Origin.Kind.FLIGHT_RECORDING) {
            wanted.add(
                    "A flight recording of a minute of the trouble: jcmd PID JFR.start duration=60s filename=app.jfr.");
        }
        if (!facts.coverage(Topic.COLLECTIONS).recorded()) {
            wanted.add("The GC log: "
                    + (openJ9 ? "-Xverbosegclog:verbosegc.xml." : "-Xlog:gc*,safepoint:file=gc.log:time,uptime."));
        }
        if (facts.threadLoad().isEmpty()) {
            wanted.add("Which threads use the CPU, beside the dumps: top -H -b -d 5 -n 6 -p PID.");
        }
        if (facts.all(MachineReadings.class).isEmpty()) {
            wanted.add("Whether the machine swaps or is short of CPU: vmstat -t 5 12.");
        }
        if (facts.all(JvmFailure.class).stream().anyMatch(failure -> failure.kind() == JvmFailure.Kind.OUT_OF_MEMORY)) {
            wanted.add("The heap dump, for Eclipse Memory Analyzer.");
        }
        return wanted;
    }

    public static Result result(Query query) {
        Recording recording = query.scope().recording();
        List<String> wanted = wanted(recording);
        return new Result(
                query.source(),
                wanted.stream().map(sentence -> "Ask for: " + sentence).toList(),
                Map.of("wanted", wanted),
                List.of(files(InputFiles.of(recording.facts())), lines(query.scope())));
    }
}
