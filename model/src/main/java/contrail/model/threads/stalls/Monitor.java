package contrail.model.threads.stalls;

import contrail.model.data.Key;
import org.jspecify.annotations.Nullable;

/**
 * A contended monitor. Class and address together tell monitors apart only approximately, since addresses are reused.
 *
 * @param className null if not recorded
 * @param address {@code Column.ABSENT} if not recorded
 * @param label the short class name, numbered if the class has several monitors
 */
public record Monitor(int id, @Nullable String className, long address, String label) {
    public Key.OfMonitor key() {
        return new Key.OfMonitor(className, address);
    }
}
