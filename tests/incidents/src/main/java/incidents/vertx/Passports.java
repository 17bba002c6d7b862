package incidents.vertx;

import incidents.harness.Fault;
import java.lang.ref.Cleaner;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps scans of passports, and wipes each when it is dropped. */
final class Passports {
    private final Queue<Object> underReview = new ConcurrentLinkedQueue<>();

    int scanPassports() {
        if (Fault.isOn("vertx-passport")) {
            for (int traveller = 0; traveller < 9; traveller++) {
                keepScan(new byte[512]);
            }
        }
        return underReview.size();
    }

    private void keepScan(byte[] picture) {
        Object handle = new Object();
        Cleaner.create().register(handle, () -> Arrays.fill(picture, (byte) 0));
        underReview.add(handle);
    }
}
