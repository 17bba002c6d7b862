package contrail.model.data.facts;

import contrail.model.ThreadState;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Finished waits of one kind: each row is a stretch in which its thread did not run.
 *
 * @param subject text id: the class of the monitor or blocker, the path, or the peer as host:port
 * @param address tells monitors of one class apart; {@code Column.ABSENT} if nothing does
 * @param other thread id: a monitor's owner (see {@link Facts.OwnerRule}), or the notifier of a wait
 * @param bytes how much was read or written, or {@code Column.ABSENT}
 * @param inferred whether the waits were deduced, from traced calls, dumps or samples
 */
public record Waits(
        Kind kind, EventTable table, Column subject, Column address, Column other, Column bytes, boolean inferred)
        implements Fact.InTable {

    /** The type of the tables whose waits are inferred from samples. */
    public static final EventType SAMPLED =
            new EventType("sampledWait", "Wait inferred from a sample", List.of(), List.of());

    public enum Kind {
        MONITOR_ENTER(ThreadState.BLOCKED),
        MONITOR_WAIT(ThreadState.WAITING),
        PARK(ThreadState.PARKED),
        SLEEP(ThreadState.SLEEPING),
        FILE_READ(ThreadState.IO),
        FILE_WRITE(ThreadState.IO),
        FILE_FORCE(ThreadState.IO),
        SOCKET_READ(ThreadState.IO),
        SOCKET_WRITE(ThreadState.IO),
        /** The thread waited in a selector, or for a client to connect. */
        SOCKET_POLL(ThreadState.IO),
        /** The thread connected to a peer, or looked its name up. */
        CONNECT(ThreadState.IO),
        /** The thread read what a child process wrote. */
        PROCESS(ThreadState.IO),
        /** The thread was in native code that is not known to be any of these. */
        NATIVE(ThreadState.IO),
        /** The thread needed heap, and a concurrent collector had not yet freed any. */
        ALLOCATION(ThreadState.WAITING);

        private final ThreadState state;

        Kind(ThreadState state) {
            this.state = state;
        }

        public ThreadState state() {
            return state;
        }

        public boolean isOnSocket() {
            return this == SOCKET_READ || this == SOCKET_WRITE || this == SOCKET_POLL || this == CONNECT;
        }
    }

    /** Waits of which nothing is known but thread, time and stack. */
    public static Waits bare(Kind kind, EventTable table, boolean inferred) {
        Column none = Column.constant(table.size(), 0);
        Column absent = Column.constant(table.size(), Column.ABSENT);
        return new Waits(kind, table, none, absent, none, absent, inferred);
    }

    /** Returns itself if every row is kept. */
    public Waits filtered(IntPredicate isKept) {
        int[] rows = IntStream.range(0, table.size()).filter(isKept).toArray();
        if (rows.length == table.size()) {
            return this;
        }
        UnaryOperator<Column> kept = column -> Column.of(rows.length, row -> column.get(rows[row]));
        return new Waits(
                kind,
                table.filtered(isKept),
                kept.apply(subject),
                kept.apply(address),
                kept.apply(other),
                kept.apply(bytes),
                inferred);
    }

    @Override
    public Waits moved(long shiftNanos, int[] threadMap) {
        return new Waits(
                kind, table.moved(shiftNanos, threadMap), subject, address, other.mapped(threadMap), bytes, inferred);
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return base.all(Waits.class).stream().anyMatch(other -> other.kind == kind);
    }
}
