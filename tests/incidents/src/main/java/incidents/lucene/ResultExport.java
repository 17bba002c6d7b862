package incidents.lucene;

import incidents.harness.Fault;
import java.util.Arrays;

/** Puts pages of results together into one file. */
final class ResultExport {
    private ResultExport() {}

    static int exportResults() {
        int pageBytes = Fault.isOn("lucene-export") ? 2_000_000 : 500;
        byte[] file = new byte[0];
        for (int page = 0; page < 20; page++) {
            file = appendPage(file, pageBytes);
        }
        return file.length;
    }

    private static byte[] appendPage(byte[] file, int pageBytes) {
        byte[] longer = Arrays.copyOf(file, file.length + pageBytes);
        longer[longer.length - 1] = '\n';
        return longer;
    }
}
