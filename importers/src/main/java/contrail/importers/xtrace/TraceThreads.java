package contrail.importers.xtrace;

import static java.util.Objects.requireNonNullElse;

import contrail.model.ThreadInfo;
import contrail.model.data.table.Column;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Threads by the address of their VM structure, which a later thread may get again. */
final class TraceThreads {
    private static final Pattern LIFE = Pattern.compile(
            "Thread (?<change>started|ended|stopped) VMthread = (?:0x)?(?<address>\\p{XDigit}{1,16}), name = (?<name>.*(?=, nativeID = )|.*)(?:, nativeID = (?:0x)?(?<nativeId>\\p{XDigit}{1,16}))?");
    private static final Pattern RENAME =
            Pattern.compile("Thread name set, thread=(?:0x)?(?<nativeId>\\p{XDigit}{1,16}), name=(?<name>.*)");

    private final TraceHeader header;
    private final List<TracedThread> threads = new ArrayList<>(List.of(new TracedThread(0)));
    private final Long2IntOpenHashMap byAddress = new Long2IntOpenHashMap();
    private final Map<Long, TracedThread> byNativeId = new HashMap<>();

    TraceThreads(TraceHeader header) {
        this.header = header;
    }

    /** Address 0 is a shared buffer, and no thread. */
    int idOf(long address) {
        int id = byAddress.get(address);
        if (id == 0 && address != 0) {
            id = threads.size();
            threads.add(new TracedThread(address));
            byAddress.put(address, id);
        }
        return id;
    }

    void lifeCycle(Tracepoint point) {
        point.match(LIFE).ifPresent(life -> {
            long address = Long.parseUnsignedLong(life.group("address"), 16);
            boolean starts = life.group("change").equals("started");
            if (starts && threads.get(idOf(address)).end != Column.ABSENT) {
                byAddress.remove(address);
            }
            TracedThread thread = threads.get(idOf(address));
            if (!starts) {
                thread.end = point.nanos;
            } else if (thread.start == Column.ABSENT) {
                thread.start = point.nanos;
            }
            // The end repeats the name from the start, which may have changed since.
            if ((starts || thread.name == null) && TraceHeader.isName(life.group("name"))) {
                thread.name = life.group("name");
            }
            if (life.group("nativeId") != null) {
                byNativeId.put(Long.parseUnsignedLong(life.group("nativeId"), 16), thread);
            }
        });
    }

    void rename(Tracepoint point) {
        point.match(RENAME)
                .filter(rename -> TraceHeader.isName(rename.group("name")))
                .ifPresent(rename -> Optional.ofNullable(
                                byNativeId.get(Long.parseUnsignedLong(rename.group("nativeId"), 16)))
                        .ifPresent(thread -> thread.name = rename.group("name")));
    }

    List<ThreadInfo> build() {
        List<ThreadInfo> built = new ArrayList<>(List.of(ThreadInfo.NONE));
        for (TracedThread thread : threads.subList(1, threads.size())) {
            built.add(new ThreadInfo(nameOf(thread), 0, 0, false, thread.start, thread.end));
        }
        return built;
    }

    /** The main thread starts as "Initialization thread", so the header has the better name for it. */
    private String nameOf(TracedThread thread) {
        String traced = thread.name;
        if (traced != null && !traced.equals("Initialization thread")) {
            return traced;
        }
        String fallback = requireNonNullElse(traced, "thread 0x" + Long.toHexString(thread.address));
        return requireNonNullElse(header.threadName(thread.address), fallback);
    }

    private static final class TracedThread {
        private final long address;
        private @Nullable String name;
        private long start = Column.ABSENT;
        private long end = Column.ABSENT;

        TracedThread(long address) {
            this.address = address;
        }
    }
}
