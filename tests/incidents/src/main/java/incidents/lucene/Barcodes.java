package incidents.lucene;

import incidents.harness.Fault;
import java.io.IOException;
import java.io.InputStream;

/** Has a program number a run of barcode labels. */
final class Barcodes {
    long printBarcodes() throws IOException, InterruptedException {
        int labels = Fault.isOn("lucene-barcode") ? 100_000 : 40;
        Process numbering = new ProcessBuilder("/usr/bin/seq", String.valueOf(labels)).start();
        numbering.waitFor();
        try (InputStream numbers = numbering.getInputStream()) {
            return numbers.readAllBytes().length;
        }
    }
}
