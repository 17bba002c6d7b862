package incidents.lucene;

import incidents.harness.Fault;

/** Finds a word in a work, whatever its old spelling. */
final class Concordances {
    private static final String OLD_LETTERS = "vjyzcqxwkf";
    private static final String NEW_LETTERS = "uiiskksuch";

    private final String page = OLD_LETTERS + " and so on".repeat(299);

    long buildConcordance() {
        return moderniseSpelling(page.repeat(Fault.isOn("lucene-concordance") ? 10_000 : 5))
                .indexOf("so");
    }

    private static String moderniseSpelling(String work) {
        String text = work;
        for (int rule = 0; rule < OLD_LETTERS.length(); rule++) {
            text = text.replace(OLD_LETTERS.charAt(rule), NEW_LETTERS.charAt(rule));
        }
        return text;
    }
}
