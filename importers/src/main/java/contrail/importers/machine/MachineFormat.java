package contrail.importers.machine;

import contrail.importers.files.Input;
import contrail.importers.files.PlainLines;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.importers.meaning.LogRecording;
import contrail.model.Recording;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The output of top and vmstat, and class histograms. The files of one folder make one series. */
public final class MachineFormat implements Format {
    /** Reads the output of one tool, from any number of files. */
    interface Tool {
        void read(Input input) throws IOException;

        List<Recording> finish();
    }

    private static final int LINES_TO_LOOK_AT = 60;
    private static final long MOST_BYTES = 1L << 30;

    private record Sign(Pattern pattern, Supplier<Tool> tool) {}

    private static final List<Sign> SIGNS = List.of(
            new Sign(Top.COLUMNS, Top::new),
            new Sign(Vmstat.COLUMNS, Vmstat::new),
            new Sign(Histograms.HEADER, Histograms::new));

    private final Load load;
    private final Map<List<Object>, Tool> tools = new LinkedHashMap<>();

    public MachineFormat(Load load) {
        this.load = load;
    }

    @Override
    public String kind() {
        return "tool's output";
    }

    @Override
    public boolean take(Input input) throws IOException {
        List<Sign> found = new ArrayList<>();
        PlainLines.read(input, _ -> {}, (line, _, number) -> {
            SIGNS.stream()
                    .filter(sign -> sign.pattern.matcher(line).lookingAt())
                    .forEach(found::add);
            return found.isEmpty() && number < LINES_TO_LOOK_AT;
        });
        if (found.isEmpty()) {
            return false;
        }
        if (input.size() > MOST_BYTES) {
            throw new IOException("a tool's output may have " + Units.bytes(MOST_BYTES) + " at most");
        }
        tools.computeIfAbsent(
                        List.of(LogRecording.folderOf(input), found.getFirst()),
                        _ -> found.getFirst().tool.get())
                .read(input);
        // A script may write thread dumps into the same file.
        load.passOn(this, input);
        return true;
    }

    @Override
    public void finishLoad() {
        tools.values().forEach(tool -> tool.finish().forEach(load::add));
    }
}
