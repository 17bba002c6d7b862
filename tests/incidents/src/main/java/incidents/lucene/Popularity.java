package incidents.lucene;

import incidents.harness.Fault;
import java.util.Arrays;

/** Ranks titles by how many different readers borrowed them. */
final class Popularity {
    long rankTitles() {
        int newestCard = Fault.isOn("lucene-popularity") ? 20_000_000 : 2_000;
        long most = 0;
        for (int title = 0; title < 10; title++) {
            most = Math.max(most, tallyReaders(new int[] {title, 41, 41, 977, newestCard}));
        }
        return most;
    }

    private int tallyReaders(int[] cards) {
        int[] loansByCard = new int[Arrays.stream(cards).max().orElse(0) + 1];
        int readers = 0;
        for (int card : cards) {
            if (loansByCard[card]++ == 0) {
                readers++;
            }
        }
        return readers;
    }
}
