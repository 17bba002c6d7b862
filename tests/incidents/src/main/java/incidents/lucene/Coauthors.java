package incidents.lucene;

import incidents.harness.Fault;

/** Counts who wrote with whom in each decade. */
final class Coauthors {
    long drawNetwork() {
        int authors = Fault.isOn("lucene-coauthor") ? 3_500 : 30;
        long links = 0;
        for (int decade = 0; decade < 6; decade++) {
            links += pairAuthors(authors)[decade];
        }
        return links;
    }

    private static int[] pairAuthors(int authors) {
        int[] matrix = new int[authors * authors];
        for (int author = 1; author < authors; author++) {
            matrix[author * authors + author - 1]++;
        }
        return matrix;
    }
}
