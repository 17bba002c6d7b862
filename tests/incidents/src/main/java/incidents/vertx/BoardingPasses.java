package incidents.vertx;

import incidents.harness.Fault;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Signs the boarding passes of a party. */
final class BoardingPasses {
    private static final int ROUNDS = 5000;

    private BoardingPasses() {}

    static int signPasses() throws NoSuchAlgorithmException {
        int passengers = Fault.isOn("vertx-boarding") ? 90 : 1;
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        byte[] signature = new byte[32];
        for (int round = 0; round < passengers * ROUNDS; round++) {
            signature = digest.digest(signature);
        }
        return signature[0];
    }
}
