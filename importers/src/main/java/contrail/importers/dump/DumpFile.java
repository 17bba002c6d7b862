package contrail.importers.dump;

import contrail.importers.dump.entries.ParsedDump;
import contrail.importers.dump.json.JsonDumps;
import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.text.TextDumps;
import contrail.importers.files.LogLines;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads all dumps in one file. */
final class DumpFile {

    private DumpFile() {}

    static List<ParsedDump> read(Path file, Interner interner) throws IOException {
        List<ParsedDump> dumps = new ArrayList<>();
        Consumer<ListedDump> found = dump -> dumps.add(ParsedDump.of(dump, interner));
        TextDumps text = new TextDumps(interner, found);
        boolean hasJson = false;
        boolean logLacksZone = false;

        try (LogLines lines = new LogLines(file)) {
            while (lines.advance()) {
                String line = lines.text();
                text.line(line, lines.timeNanos());
                logLacksZone = logLacksZone || (line.startsWith("\"") && lines.timeLacksZone());
                hasJson |= line.indexOf('"') >= 0 && isSignOfJson(line);
            }
        }
        text.finish();
        if (hasJson) {
            try (LogLines lines = new LogLines(file)) {
                new JsonDumps(new LinesReader(lines), lines::timeNanos, interner).read(dump -> {
                    dump.header.json = true;
                    found.accept(dump);
                });
            }
        }
        for (ParsedDump dump : dumps) {
            if (logLacksZone && dump.header().clock == DumpHeader.Clock.OUTSIDE) {
                dump.header().clock = DumpHeader.Clock.LOCAL;
            }
        }
        return dumps;
    }

    private static boolean isSignOfJson(String line) {
        return line.contains("\"threadDump\"") || line.contains("\"threadState\"");
    }

    /** Gives the lines as one text. It never reads past the line that is asked for, so the lines' time stays right. */
    private static final class LinesReader extends Reader {
        private final LogLines lines;
        private String line = "";
        private int position;

        LinesReader(LogLines lines) {
            this.lines = lines;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (position == line.length()) {
                if (!lines.advance()) {
                    return -1;
                }
                line = lines.text() + "\n";
                position = 0;
            }
            int count = Math.min(length, line.length() - position);
            line.getChars(position, position + count, buffer, offset);
            position += count;
            return count;
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }
}
