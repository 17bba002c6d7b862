package incidents.netty;

import incidents.harness.Fault;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.GZIPOutputStream;

/** Packs a shipment's papers for download. */
final class Dossiers {
    private final ExecutorService packer = Executors.newFixedThreadPool(
            1, Thread.ofPlatform().name("dossier-packer").factory());
    private final byte[] page = new byte[32_000];

    Dossiers() {
        new Random(1).nextBytes(page);
        for (int i = 0; i < page.length; i += 2) {
            page[i] = ' ';
        }
    }

    int downloadDossier() throws InterruptedException, ExecutionException {
        int pages = Fault.isOn("netty-dossier") ? 500 : 2;
        return packer.submit(() -> packPages(pages)).get();
    }

    private int packPages(int pages) throws IOException {
        for (int number = 0; number < pages; number++) {
            try (OutputStream packed = new GZIPOutputStream(OutputStream.nullOutputStream())) {
                packed.write(page);
            }
        }
        return pages;
    }
}
