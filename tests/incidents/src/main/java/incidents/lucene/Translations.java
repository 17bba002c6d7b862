package incidents.lucene;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** Translates abstracts within the rate that the translation service allows. */
final class Translations {
    long translateAbstract() {
        CompletableFuture<?>[] sentences = IntStream.range(0, 4)
                .mapToObj(sentence -> CompletableFuture.runAsync(Translations::translateSentence))
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(sentences).join();
        return sentences.length;
    }

    private static void translateSentence() {
        try {
            Thread.sleep(Fault.delay("lucene-translation", 300));
            Upstream.get(1);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
