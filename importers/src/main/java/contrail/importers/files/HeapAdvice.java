package contrail.importers.files;

import contrail.model.Units;

/** Says how to get more memory. */
public final class HeapAdvice {
    private HeapAdvice() {}

    /** Returns words such as "more than the 600 MiB heap. Raise it with JAVA_OPTS=-Xmx2g". */
    public static String shortage(long neededBytes) {
        long heap = Runtime.getRuntime().maxMemory();
        boolean installed = System.getProperty("jpackage.app-path") != null;
        String variable = installed ? "JAVA_TOOL_OPTIONS" : "JAVA_OPTS";
        long gibibytes = Math.ceilDiv(Math.max(2 * heap, neededBytes), 1L << 30);
        return "more than the " + Units.bytes(heap) + " heap. Raise it with " + variable + "=-Xmx" + gibibytes + "g";
    }
}
