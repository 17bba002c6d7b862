package contrail.importers.live;

import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Reads the counters that HotSpot publishes in a file, which does not involve the JVM that they are about. The launchers
 * export the package for this class, and it is reached by reflection because the compiler's {@code --release} hides it.
 */
final class PerfCounters {
    static final String VM = "java.property.java.vm.name";
    static final String VERSION = "java.property.java.version";
    static final String COMMAND = "sun.rt.javaCommand";
    static final String CAPABILITIES = "sun.rt.jvmCapabilities";
    static final String START_MILLIS = "sun.rt.createVmBeginTime";

    private PerfCounters() {}

    /** The ids that have a file. A file can outlive its JVM. */
    static Set<Long> pids() {
        try {
            Set<?> ids = (Set<?>) type("MonitoredHost").getMethod("activeVms").invoke(localHost());
            return ids.stream().map(id -> ((Number) id).longValue()).collect(Collectors.toSet());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The JVMs of this machine cannot be listed", e);
        }
    }

    /** The counters named above, or none if the file cannot be read. */
    static Map<String, String> of(long pid) {
        try {
            Object id = type("VmIdentifier").getConstructor(String.class).newInstance(Long.toString(pid));
            Object host = localHost();
            Object vm = type("MonitoredHost")
                    .getMethod("getMonitoredVm", id.getClass())
                    .invoke(host, id);
            try {
                return read(vm);
            } finally {
                type("MonitoredHost").getMethod("detach", type("MonitoredVm")).invoke(host, vm);
            }
        } catch (InvocationTargetException e) {
            return Map.of();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The JVMs of this machine cannot be examined", e);
        }
    }

    private static Map<String, String> read(Object vm) throws ReflectiveOperationException {
        Map<String, String> values = new HashMap<>();
        for (String name : List.of(VM, VERSION, COMMAND, CAPABILITIES, START_MILLIS)) {
            Object counter =
                    type("MonitoredVm").getMethod("findByName", String.class).invoke(vm, name);
            if (counter != null) {
                values.put(
                        name,
                        String.valueOf(type("Monitor").getMethod("getValue").invoke(counter)));
            }
        }
        return values;
    }

    private static Object localHost() throws ReflectiveOperationException {
        return type("MonitoredHost").getMethod("getMonitoredHost", String.class).invoke(null, "local://localhost");
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("sun.jvmstat.monitor." + name);
    }
}
