package incidents.lucene;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.util.concurrent.atomic.AtomicInteger;

/** Verifies the checksums of the digitised volumes, over and over. */
final class Fixity {
    private final AtomicInteger verified = new AtomicInteger();
    private final byte[] volume = new byte[2_000_000];
    private final HashCode original = Hashing.sha512().hashBytes(volume);

    Fixity() {
        for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
            Thread.ofPlatform().name("fixity-" + i).start(this::verifyVolumes);
        }
    }

    long countVerified() {
        return verified.get();
    }

    private void verifyVolumes() {
        while (Hashing.sha512().hashBytes(volume).equals(original)) {
            verified.incrementAndGet();
        }
    }
}
