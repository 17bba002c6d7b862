package contrail.importers.files;

import contrail.model.data.text.Units;

/** Says how to get more memory. */
public final class HeapAdvice {
    /** Causes may form a ring. */
    private static final int DEEPEST_CAUSE = 32;

    private HeapAdvice() {}

    /** Returns words such as "more than the 600 MiB heap. Raise it with JAVA_OPTS=-Xmx2g". */
    public static String shortage(long neededBytes) {
        long heap = Runtime.getRuntime().maxMemory();
        boolean installed = System.getProperty("jpackage.app-path") != null;
        String variable = installed ? "JAVA_TOOL_OPTIONS" : "JAVA_OPTS";
        long gibibytes = Math.ceilDiv(Math.max(2 * heap, neededBytes), 1L << 30);
        return "more than the " + Units.bytes(heap) + " heap. Raise it with " + variable + "=-Xmx" + gibibytes + "g";
    }

    /** Whether a failure comes from a full heap, however it was wrapped on its way. This needs no heap itself. */
    public static boolean isShortage(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
            cause = cause.getCause();
        }
        return false;
    }
}
