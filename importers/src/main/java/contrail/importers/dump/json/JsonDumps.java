package contrail.importers.dump.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.model.Cancellation;
import contrail.model.data.table.Column;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the dumps in JSON that a text holds, between HTTP headers or other output. */
public final class JsonDumps {
    private static final ObjectMapper JSON =
            JsonMapper.builder().disable(StreamReadFeature.AUTO_CLOSE_SOURCE).build();
    /** More than the parser reads ahead. */
    private static final int PUSHBACK_CHARS = 1 << 16;

    private static final int KEPT_CHARS = 64;

    private final PushbackReader text;
    private final LongSupplier collectedNanos;
    private final Interner interner;
    /** The end of the current line. */
    private final StringBuilder recent = new StringBuilder();

    private long servedNanos = Column.ABSENT;

    /** The supplier gives the time at which a log collector saw the line that was read last. */
    public JsonDumps(Reader text, LongSupplier collectedNanos, Interner interner) {
        this.text = new PushbackReader(text, PUSHBACK_CHARS);
        this.collectedNanos = collectedNanos;
        this.interner = interner;
    }

    public void read(Consumer<ListedDump> found) throws IOException {
        for (int next = text.read(); next >= 0; next = text.read()) {
            remember((char) next);
            String opening = next == '"' ? opening() : null;
            if (opening != null) {
                recent.setLength(0);
                text.unread(opening.toCharArray());
                ListedDump dump = readDump();
                if (!dump.threads.isEmpty()) {
                    found.accept(dump);
                }
            }
        }
    }

    private void remember(char next) {
        if (next == '\n') {
            Cancellation.check();
            long date = DumpTimes.httpDate(recent.toString());
            servedNanos = date == Column.ABSENT ? servedNanos : date;
            recent.setLength(0);
            return;
        }
        if (recent.length() == 2 * KEPT_CHARS) {
            recent.delete(0, KEPT_CHARS);
        }
        recent.append(next);
    }

    /** If the key that was just read starts a dump, returns JSON that leads up to this point. */
    private @Nullable String opening() {
        if (endsWith("\"threadDump\"")) {
            return "{\"threadDump\"";
        } else if (endsWith("\"threads\"")) {
            return "{\"threads\"";
        }
        // Spring Boot 1 gives the bare list.
        return endsWith("[{\"threadName\"") ? "[{\"threadName\"" : null;
    }

    private boolean endsWith(String end) {
        int start = recent.length() - end.length();
        return start >= 0 && recent.indexOf(end, start) == start;
    }

    private ListedDump readDump() throws IOException {
        DumpHeader header = new DumpHeader();
        header.setTime(collectedNanos.getAsLong(), DumpHeader.Clock.OUTSIDE);
        header.setTime(servedNanos, DumpHeader.Clock.OUTSIDE);
        servedNanos = Column.ABSENT;
        try (JsonParser parser = JSON.createParser(text)) {
            ListedDump dump = new JsonDump(header, interner).read(parser);
            CharArrayWriter unused = new CharArrayWriter();
            parser.releaseBuffered(unused);
            text.unread(unused.toCharArray());
            return dump;
        }
    }
}
