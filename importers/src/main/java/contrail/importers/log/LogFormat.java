package contrail.importers.log;

import contrail.importers.files.Input;
import contrail.importers.files.PlainLines;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.importers.meaning.LogRecording;
import contrail.model.data.Origin;
import java.io.IOException;
import java.util.List;

/** The log of an application, a server or the kernel, or a crash log. Each file is a recording. */
public final class LogFormat implements Format {
    private static final long MOST_BYTES = 8L << 30;

    private final Load load;

    public LogFormat(Load load) {
        this.load = load;
    }

    @Override
    public String kind() {
        return "log";
    }

    @Override
    public boolean take(Input input) throws IOException {
        if (input.size() > MOST_BYTES) {
            return false;
        }
        LogRecording recording = new LogRecording(Origin.Kind.LOG);
        recording.readFrom(input);
        LeveledLines lines = new LeveledLines(input, recording);
        ReportedStacks stacks = new ReportedStacks(recording);
        CrashLog crash = new CrashLog(input, recording);
        PlainLines.read(input, _ -> {}, (line, written, number) -> {
            if (!crash.line(line, lines.lastNanos())) {
                stacks.line(lines.line(line, written, number), lines.lastNanos());
            }
            return !line.startsWith("0SECTION");
        });
        List<Boolean> found = List.of(stacks.finish(), crash.finish(lines.haveTimes()), lines.finish());
        if (!found.contains(true)) {
            return false;
        }
        load.add(recording.build(input.name().endsWith(" (thread dumps)") ? " (log)" : ""));
        return true;
    }
}
