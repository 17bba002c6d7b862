package incidents.lucene;

import incidents.harness.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Passes images through an external converter, which ends when its input is closed. */
final class Thumbnails {
    private Thumbnails() {}

    static int convertCover() throws IOException, InterruptedException {
        Process converter = new ProcessBuilder("/bin/cat").start();
        OutputStream input = converter.getOutputStream();
        input.write(new byte[512]);
        input.flush();
        if (!Fault.isOn("lucene-thumbnail")) {
            input.close();
        }
        converter.waitFor();
        try (InputStream thumbnail = converter.getInputStream()) {
            return thumbnail.readAllBytes().length;
        }
    }
}
