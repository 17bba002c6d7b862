package incidents.lucene;

import incidents.harness.Fault;
import java.util.ArrayList;
import java.util.List;

/** A large live heap, and a job that tries in vain to shrink it. */
final class SnippetCache {
    private final List<String> snippets = new ArrayList<>();

    SnippetCache() {
        int count = Fault.isCase("lucene-system-gc") ? 4_000_000 : 10_000;
        for (int i = 0; i < count; i++) {
            snippets.add(Integer.toString(i));
        }
    }

    void releaseMemory() {
        if (Fault.isOn("lucene-system-gc")) {
            System.gc();
        }
    }
}
