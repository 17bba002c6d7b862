package contrail.importers.jfr;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;

/** Finds the members of the JDK's reader that its API hides. The launchers open their packages. */
final class JdkInternals {
    /** The release whose reader the tests hold to its API. */
    static final int KNOWN_RELEASE = 25;

    private static final List<String> PACKAGES =
            List.of("jdk.jfr.consumer", "jdk.jfr.internal", "jdk.jfr.internal.consumer");

    private JdkInternals() {}

    /** Nothing else here may be used unless this holds. */
    static boolean areOpen() {
        Module reader = RecordedEvent.class.getModule();
        return Runtime.version().feature() == KNOWN_RELEASE
                && PACKAGES.stream().allMatch(name -> reader.isOpen(name, JdkInternals.class.getModule()));
    }

    /** Takes a name within {@code jdk.jfr.internal}. */
    static Class<?> type(String name) {
        return found(() -> Class.forName("jdk.jfr.internal." + name));
    }

    static Field field(Class<?> owner, String name) {
        return opened(() -> owner.getDeclaredField(name));
    }

    static Method method(Class<?> owner, String name, Class<?>... parameters) {
        return opened(() -> owner.getDeclaredMethod(name, parameters));
    }

    static Constructor<?> constructor(Class<?> owner, Class<?>... parameters) {
        return opened(() -> owner.getDeclaredConstructor(parameters));
    }

    /** Held in a constant, a handle costs no more than the field itself. */
    static VarHandle handle(Class<?> owner, String name, Class<?> type) {
        return found(() ->
                MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type));
    }

    private interface Search<T> {
        T find() throws ReflectiveOperationException;
    }

    private static <T extends AccessibleObject> T opened(Search<T> search) {
        T member = found(search);
        member.setAccessible(true);
        return member;
    }

    private static <T> T found(Search<T> search) {
        try {
            return search.find();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The JDK's reader has changed", e);
        }
    }
}
