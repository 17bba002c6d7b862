package contrail.importers.xtrace;

import static java.util.Objects.requireNonNullElse;

import contrail.model.ThreadInfo;
import contrail.model.table.Column;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Threads by the address of their VM structure, which a later thread may get again. */
final class TraceThreads {
    private static final Pattern LIFE = Pattern.compile(
            "Thread (started|ended|stopped) VMthread = (?:0x)?(\\p{XDigit}{1,16}), name = (.*(?=, nativeID = )|.*)(?:, nativeID = (?:0x)?(\\p{XDigit}{1,16}))?");
    private static final Pattern RENAME =
            Pattern.compile("Thread name set, thread=(?:0x)?(\\p{XDigit}{1,16}), name=(.*)");

    private final TraceHeader header;
    private final List<Traced> threads = new ArrayList<>(List.of(new Traced(0)));
    private final Long2IntOpenHashMap byAddress = new Long2IntOpenHashMap();
    private final Map<Long, Traced> byNativeId = new HashMap<>();

    TraceThreads(TraceHeader header) {
        this.header = header;
    }

    /** Address 0 is a shared buffer, and no thread. */
    int idOf(long address) {
        int id = byAddress.get(address);
        if (id == 0 && address != 0) {
            id = threads.size();
            threads.add(new Traced(address));
            byAddress.put(address, id);
        }
        return id;
    }

    void lifeCycle(Point point) {
        point.match(LIFE).ifPresent(life -> {
            long address = Long.parseUnsignedLong(life.group(2), 16);
            boolean starts = life.group(1).equals("started");
            if (starts && threads.get(idOf(address)).end != Column.ABSENT) {
                byAddress.remove(address);
            }
            Traced thread = threads.get(idOf(address));
            if (!starts) {
                thread.end = point.nanos();
            } else if (thread.start == Column.ABSENT) {
                thread.start = point.nanos();
            }
            // The end repeats the name from the start, which may have changed since.
            if ((starts || thread.name == null)
                    && !life.group(3).equals("(unnamed thread)")
                    && !life.group(3).isBlank()) {
                thread.name = life.group(3);
            }
            if (life.group(4) != null) {
                byNativeId.put(Long.parseUnsignedLong(life.group(4), 16), thread);
            }
        });
    }

    void rename(Point point) {
        point.match(RENAME)
                .filter(rename -> !rename.group(2).isBlank())
                .ifPresent(rename -> Optional.ofNullable(byNativeId.get(Long.parseUnsignedLong(rename.group(1), 16)))
                        .ifPresent(thread -> thread.name = rename.group(2)));
    }

    List<ThreadInfo> build() {
        return Stream.concat(
                        Stream.of(ThreadInfo.NONE), threads.stream().skip(1).map(thread -> {
                            String name = thread.name == null || thread.name.equals("Initialization thread")
                                    ? header.threadName(thread.address)
                                    : thread.name;
                            return new ThreadInfo(
                                    name != null
                                            ? name
                                            : requireNonNullElse(
                                                    thread.name, "thread 0x" + Long.toHexString(thread.address)),
                                    0,
                                    0,
                                    false,
                                    thread.start,
                                    thread.end);
                        }))
                .toList();
    }

    private static final class Traced {
        private final long address;
        private @Nullable String name;
        private long start = Column.ABSENT;
        private long end = Column.ABSENT;

        Traced(long address) {
            this.address = address;
        }
    }
}
