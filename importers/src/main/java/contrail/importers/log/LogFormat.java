package contrail.importers.log;

import contrail.importers.files.Input;
import contrail.importers.files.PlainLines;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.importers.format.Survey;
import contrail.importers.meaning.LogRecording;
import contrail.model.data.Origin;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The log of an application, a server or the kernel, or a crash log. Each file is a recording. */
public final class LogFormat implements Format {
    private static final long MOST_BYTES = 8L << 30;

    private final Load load;
    private final Survey<Optional<LogRecording>> survey = new Survey<>(LogFormat::read);

    public LogFormat(Load load) {
        this.load = load;
    }

    @Override
    public String kind() {
        return "log";
    }

    @Override
    public Optional<Survey<?>> survey() {
        return Optional.of(survey);
    }

    @Override
    public boolean take(Input input) throws IOException {
        Optional<LogRecording> log = survey.of(input);
        log.ifPresent(found -> load.add(found.build(input.name().endsWith(" (thread dumps)") ? " (log)" : "")));
        return log.isPresent();
    }

    private static Optional<LogRecording> read(Input input) throws IOException {
        if (input.size() > MOST_BYTES) {
            return Optional.empty();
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
        return found.contains(true) ? Optional.of(recording) : Optional.empty();
    }
}
