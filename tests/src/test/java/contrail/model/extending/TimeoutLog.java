package contrail.model.extending;

import contrail.importers.files.Input;
import contrail.importers.format.Format;
import contrail.importers.format.Load;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;

/** Reads lines such as "timeout 1000 4000 db:5432": a write that waited from and to those milliseconds. */
record TimeoutLog(Load load) implements Format {
    private static final Field PEER = new Field("peer", "Peer", Field.Type.TEXT);
    private static final EventType TYPE = new EventType("timeout", "Timeout", List.of(), List.of(PEER));

    @Override
    public String kind() {
        return "timeout log";
    }

    @Override
    public boolean take(Input input) throws IOException {
        if (!input.magic().equals(HexFormat.of().formatHex("time".getBytes(StandardCharsets.UTF_8)))) {
            return false;
        }
        Symbols symbols = new Symbols();
        int stack = symbols.internStack(List.of(new Frame(new Method("shop.Db", "executeQuery", ""), 0)));
        TableBuilder rows = new TableBuilder(TYPE, symbols);
        for (String line : Files.readAllLines(input.content())) {
            String[] words = line.split(" ", -1);
            long start = Long.parseLong(words[1]) * 1_000_000;
            rows.add(start, Long.parseLong(words[2]) * 1_000_000 - start, 1, stack)
                    .set(PEER, words[3]);
        }
        EventTable table = rows.build();
        Waits bare = Waits.bare(Waits.Kind.SOCKET_WRITE, table, false);
        Facts facts = new Facts.Builder()
                .add(new Waits(
                        bare.kind(), table, table.column(PEER), bare.address(), bare.other(), bare.bytes(), false))
                .build();
        Origin origin = new Origin(
                input.name(), Origin.Kind.TRACE_LOG, List.of(input.origin()), null, null, null, null, List.of());
        TimeRange span = new TimeRange(table.start(0), table.end(table.size() - 1));
        List<ThreadInfo> threads = List.of(ThreadInfo.NONE, ThreadInfo.named("client"));
        load.add(new Recording(origin, span, threads, List.of(table), facts, List.of()));
        return true;
    }
}
