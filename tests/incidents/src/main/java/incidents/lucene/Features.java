package incidents.lucene;

import incidents.harness.Fault;
import java.util.concurrent.Callable;

/** The endpoint that a case of fresh.tsv adds to this server. */
final class Features {
    private Features() {}

    /** Starts only what the case needs. */
    static Callable<Long> start() {
        return switch (Fault.caseName()) {
            case "lucene-outline" -> new Outlines()::showOutline;
            case "lucene-citations" -> new Citations()::listCitations;
            case "lucene-loan" -> new Loans()::lendBook;
            case "lucene-alert" -> new Alerts()::previewAlert;
            case "lucene-scan" -> new Scans()::openPage;
            case "lucene-branch-healthy" -> new Branches()::countUpdates;
            default -> () -> 0L;
        };
    }
}
