package incidents.netty;

import incidents.harness.Fault;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Works out the checksum of a scanned waybill. */
final class Waybills {
    private static final int SHEETS = 10;

    private final byte[] scan = new byte[20_000];

    int checkWaybill() throws IOException {
        int announcedSize = Fault.isOn("netty-waybill") ? 56_000_000 : scan.length;
        CRC32 checksum = new CRC32();
        for (int sheet = 0; sheet < SHEETS; sheet++) {
            checksum.update(readSheet(new ByteArrayInputStream(scan), announcedSize));
        }
        return (int) checksum.getValue();
    }

    private static byte[] readSheet(InputStream upload, int announcedSize) throws IOException {
        byte[] content = new byte[announcedSize];
        return Arrays.copyOf(content, upload.read(content));
    }
}
