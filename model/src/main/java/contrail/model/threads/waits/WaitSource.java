package contrail.model.threads.waits;

import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Symbols;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table of waits with the stacks to read them by.
 *
 * @param stacks each row's stack among the symbols; for a trace, that is made from the calls around the wait
 */
public record WaitSource(Waits waits, Origin origin, Column stacks, Symbols symbols) {
    public enum Origin {
        EVENTS,
        /** Virtual threads that were pinned. The same time may also be in an ordinary wait. */
        PINNING,
        /** Calls that left no event, as native samples show them. Their ends are not exact. */
        SAMPLES,
        /** Threads as dumps show them. A row of {@link #INSTANT_NANOS} has no known length. */
        DUMPS
    }

    public static final long INSTANT_NANOS = 1;

    static WaitSource of(Waits waits, Origin origin) {
        EventTable table = waits.table();
        return new WaitSource(waits, origin, table.stacks(), table.symbols());
    }

    public EventTable table() {
        return waits.table();
    }

    /** Innermost first. */
    public List<Frame> stack(int row) {
        return symbols.frames(stacks.getInt(row));
    }

    public @Nullable String subject(int row) {
        return table().symbols().text(waits.subject().getInt(row));
    }
}
