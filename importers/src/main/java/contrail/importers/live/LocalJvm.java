package contrail.importers.live;

import org.jspecify.annotations.Nullable;

/**
 * A JVM of this machine.
 *
 * @param application its main class or jar with its arguments, in which secrets are masked
 * @param obstacle a sentence that says why it cannot be attached to, or null if it can
 */
public record LocalJvm(
        long pid,
        @Nullable String vm,
        @Nullable String version,
        @Nullable String application,
        @Nullable String obstacle) {
    static final String OPEN_J9 = "Eclipse OpenJ9 VM";

    public boolean attachable() {
        return obstacle == null;
    }

    boolean isOpenJ9() {
        return OPEN_J9.equals(vm);
    }
}
