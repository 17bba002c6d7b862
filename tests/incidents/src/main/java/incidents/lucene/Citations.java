package incidents.lucene;

import incidents.harness.Fault;
import incidents.harness.Upstream;
import java.util.stream.IntStream;

/** Lists the works that cite a paper, with their titles from the catalogue service. */
final class Citations {
    long listCitations() {
        int works = Fault.isOn("lucene-citations") ? 1200 : 2;
        return IntStream.range(0, works)
                .mapToObj(this::describeWork)
                .mapToLong(String::length)
                .sum();
    }

    private String describeWork(int number) {
        return number + ". " + Upstream.get(1);
    }
}
