package contrail.importers.files;

/** Forwards to {@link HeapAdvice}. */
public final class Heap {
    private Heap() {}

    public static String shortage(long neededBytes) {
        return HeapAdvice.shortage(neededBytes);
    }
}
