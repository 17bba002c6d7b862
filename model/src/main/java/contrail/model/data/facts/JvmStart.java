package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.List;

/**
 * When the JVM started, by the clock of the recording. It tells one run of a program from the next.
 *
 * @param nanos {@code Column.ABSENT} if not recorded
 * @param zoneKnown false if the recording's times are local ones that were read as UTC
 */
public record JvmStart(long nanos, boolean zoneKnown) implements Fact<JvmStart> {
    public static final FactKey<JvmStart> KEY = FactKey.fromOne(JvmStart.class);
    public static final JvmStart UNKNOWN = new JvmStart(Column.ABSENT, true);

    public boolean isKnown() {
        return nanos != Column.ABSENT;
    }

    @Override
    public FactKey<JvmStart> key() {
        return KEY;
    }

    @Override
    public JvmStart moved(long shiftNanos, int[] threadMap) {
        return isKnown() ? new JvmStart(nanos + shiftNanos, zoneKnown) : this;
    }

    @Override
    public List<EventTable> tables() {
        return List.of();
    }
}
