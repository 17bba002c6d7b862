package incidents.lucene;

import incidents.harness.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Imports the catalogue records that a publisher delivers as files. */
final class Harvests {
    private static final int RECORD_BYTES = 512;

    private final AtomicLong records = new AtomicLong();

    Harvests() {
        Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().name("harvester").factory())
                .scheduleWithFixedDelay(this::importDelivery, 0, 250, TimeUnit.MILLISECONDS);
    }

    long countRecords() {
        return records.get();
    }

    private void importDelivery() {
        try {
            Path delivery =
                    Files.write(Path.of("delivery.marc"), new byte[Fault.isOn("lucene-harvest") ? 300 : RECORD_BYTES]);
            try (FileChannel file = FileChannel.open(delivery)) {
                loadRecord(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void loadRecord(FileChannel file) throws IOException {
        ByteBuffer record = ByteBuffer.allocate(RECORD_BYTES);
        while (record.hasRemaining()) {
            file.read(record);
        }
        records.incrementAndGet();
    }
}
