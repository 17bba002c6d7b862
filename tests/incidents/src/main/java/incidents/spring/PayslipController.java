package incidents.spring;

import incidents.harness.Fault;
import java.security.GeneralSecurityException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Protects payslips with a key that is derived from the employee's password. */
@RestController
@ConditionalOnProperty(name = "case", havingValue = "spring-payslip")
public class PayslipController {
    private final ExecutorService sealers = Executors.newFixedThreadPool(
            1, Thread.ofPlatform().name("payslip-", 1).factory());

    @GetMapping("/payslip")
    CompletableFuture<Integer> downloadPayslip() {
        int rounds = Fault.isOn("spring-payslip") ? 450_000 : 500;
        return CompletableFuture.supplyAsync(() -> sealPayslip(rounds), sealers);
    }

    private static int sealPayslip(int rounds) {
        try {
            PBEKeySpec password = new PBEKeySpec("example".toCharArray(), new byte[16], rounds, 256);
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(password)
                    .getEncoded()
                    .length;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
