package contrail.importers.files;

import contrail.model.Units;

/** Says how to get more memory. */
public final class Heap {
    private Heap() {}

    /** As in "more than the 600 MiB heap. Raise it with JAVA_OPTS=-Xmx2g". The installed launcher reads another variable. */
    public static String shortage(long neededBytes) {
        long heap = Runtime.getRuntime().maxMemory();
        return "more than the " + Units.bytes(heap) + " heap. Raise it with "
                + (System.getProperty("jpackage.app-path") == null ? "JAVA_OPTS" : "JAVA_TOOL_OPTIONS") + "=-Xmx"
                + Math.ceilDiv(Math.max(2 * heap, neededBytes), 1L << 30) + "g";
    }
}
