package incidents.lucene;

import incidents.harness.Fault;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Compares an essay with the source that it is closest to. */
final class Essays {
    private final ExecutorService checker = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("essay-checker").factory());

    long checkEssay() throws InterruptedException, ExecutionException {
        int sentences = Fault.isOn("lucene-essay") ? 400 : 10;
        char[] essay = "The river shaped the old town. ".repeat(sentences).toCharArray();
        char[] source = "Trade on the river made it rich. ".repeat(sentences).toCharArray();
        return checker.submit(() -> longestPassage(essay, source)).get();
    }

    private static int longestPassage(char[] essay, char[] source) {
        int[] shared = new int[source.length + 1];
        int longest = 0;
        for (char letter : essay) {
            for (int i = source.length; i > 0; i--) {
                shared[i] = letter == source[i - 1] ? shared[i - 1] + 1 : 0;
                longest = Math.max(longest, shared[i]);
            }
        }
        return longest;
    }
}
