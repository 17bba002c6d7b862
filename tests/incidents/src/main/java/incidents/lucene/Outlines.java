package incidents.lucene;

import incidents.harness.Fault;
import java.util.LinkedList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Counts the pages of a book from its table of contents. */
final class Outlines {
    long showOutline() {
        int sections = Fault.isOn("lucene-outline") ? 30_000 : 100;
        return numberPages(IntStream.range(0, sections).boxed().collect(Collectors.toCollection(LinkedList::new)));
    }

    private static long numberPages(List<Integer> sectionLengths) {
        long page = 1;
        for (int i = 0; i < sectionLengths.size(); i++) {
            page += sectionLengths.get(i);
        }
        return page;
    }
}
