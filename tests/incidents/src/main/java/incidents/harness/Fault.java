package incidents.harness;

/** Tells a server which case is being recorded, and whether its fault is on. */
public final class Fault {
    private static final String CASE = System.getProperty("case");

    private static volatile long startMillis = Long.MAX_VALUE;
    private static volatile long endMillis = Long.MAX_VALUE;

    private Fault() {}

    /** Takes a query such as {@code 4500,7000}: the time until the fault and its length, in milliseconds. */
    public static void schedule(String query) {
        String[] parts = query.split(",");
        long start = System.currentTimeMillis() + Long.parseLong(parts[0]);
        endMillis = start + Long.parseLong(parts[1]);
        startMillis = start;
    }

    public static String caseName() {
        return CASE;
    }

    public static boolean isCase(String name) {
        return CASE.equals(name);
    }

    public static boolean isOn(String name) {
        long now = System.currentTimeMillis();
        return isCase(name) && now >= startMillis && now < endMillis;
    }

    /** Returns the given delay while the named fault is on, and otherwise none. */
    public static int delay(String name, int millis) {
        return isOn(name) ? millis : 0;
    }
}
