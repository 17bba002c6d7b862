package incidents.lucene;

import incidents.harness.Fault;
import java.io.IOException;
import java.util.concurrent.Callable;

/** The endpoint that a case of fresh.tsv adds to this server. */
final class Features {
    private Features() {}

    /** Starts only what the case needs. */
    static Callable<Long> start() throws IOException {
        return switch (Fault.caseName()) {
            case "lucene-outline" -> new Outlines()::showOutline;
            case "lucene-citations" -> new Citations()::listCitations;
            case "lucene-loan" -> new Loans()::lendBook;
            case "lucene-alert" -> new Alerts()::previewAlert;
            case "lucene-scan" -> new Scans()::openPage;
            case "lucene-branch-healthy" -> new Branches()::countUpdates;
            case "lucene-harvest" -> new Harvests()::countRecords;
            case "lucene-edition" -> new Editions()::findEdition;
            case "lucene-shelfmark" -> new Shelfmarks()::registerCopy;
            case "lucene-popularity" -> new Popularity()::rankTitles;
            case "lucene-deposit" -> new Deposits()::lodgeCopy;
            case "lucene-essay" -> new Essays()::checkEssay;
            case "lucene-renewal" -> new Renewals()::extendLoan;
            case "lucene-fixity-healthy" -> new Fixity()::countVerified;
            case "lucene-barcode" -> new Barcodes()::printBarcodes;
            case "lucene-concordance" -> new Concordances()::buildConcordance;
            case "lucene-authority" -> new Authorities()::matchName;
            case "lucene-glossary-healthy" -> new Glossaries()::showPages;
            case "lucene-sorter" -> new Sorters()::locateBook;
            case "lucene-translation" -> new Translations()::translateAbstract;
            case "lucene-coauthor" -> new Coauthors()::drawNetwork;
            case "lucene-collation-healthy" -> new Collations()::countSorted;
            default -> () -> 0L;
        };
    }
}
