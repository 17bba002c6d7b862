package incidents.vertx;

import incidents.harness.Fault;
import java.io.BufferedReader;
import java.io.IOException;

/** Has a command-line tool check the passenger manifest. The tool prints a remark for each odd line. */
final class Manifests {
    int checkManifest() throws IOException {
        int remarks = Fault.isOn("vertx-manifest") ? 50_000 : 1;
        Process tool = new ProcessBuilder(
                        "/usr/bin/awk", "BEGIN { while (n++ < " + remarks + ") print n > \"/dev/stderr\"; print 0 }")
                .start();
        try (BufferedReader verdict = tool.inputReader()) {
            return Integer.parseInt(verdict.readLine());
        } finally {
            tool.destroy();
        }
    }
}
