package incidents.netty;

import incidents.harness.Fault;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Gives each shipment a key of its own. */
final class Seals {
    private final ExecutorService maker = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("seal-maker").factory());

    int sealShipment() throws InterruptedException, ExecutionException {
        return maker.submit(Seals::generateKey).get();
    }

    private static int generateKey() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(Fault.isOn("netty-seal") ? 3_072 : 512);
        return generator.generateKeyPair().getPublic().getEncoded().length;
    }
}
