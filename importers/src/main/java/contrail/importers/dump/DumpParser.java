package contrail.importers.dump;

import contrail.importers.dump.entries.ParsedDump;
import contrail.importers.dump.json.JsonDumps;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ThreadIdentity;
import contrail.importers.dump.text.TextDumps;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;

/** Reads the dumps that a flight recording holds as text, onto that recording's threads. */
public final class DumpParser {

    private final ToIntFunction<ThreadIdentity> threads;
    private final Interner interner = new Interner();

    /** The function gives a thread's id in the recording. */
    public DumpParser(ToIntFunction<ThreadIdentity> threads) {
        this.threads = threads;
    }

    /** Returns the dumps in the text, which are one or none unless the text is damaged. */
    public List<ThreadDump> parse(String text, long timeNanos) {
        List<ThreadDump> dumps = new ArrayList<>();
        Consumer<ListedDump> found =
                dump -> dumps.add(ParsedDump.of(dump, interner).placed(timeNanos, threads));
        if (text.startsWith("{")) {
            readJson(text, found);
            return dumps;
        }
        TextDumps reader = new TextDumps(interner, found);
        text.lines().forEach(line -> reader.line(line, Column.ABSENT));
        reader.finish();
        return dumps;
    }

    /** Contrail's own recordings also carry the dumps of virtual threads. */
    private void readJson(String text, Consumer<ListedDump> found) {
        try {
            new JsonDumps(new StringReader(text), () -> Column.ABSENT, interner).read(found);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
