package contrail.model.blocking;

import org.jspecify.annotations.Nullable;

/**
 * A contended monitor. Class and address together tell monitors apart only approximately, since addresses are reused.
 *
 * @param className null if not recorded
 * @param address {@code Column.ABSENT} if not recorded
 * @param label the short class name, numbered if the class has several monitors
 */
public record Monitor(int id, @Nullable String className, long address, String label) {}
