package incidents.harness;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.function.IntSupplier;

/** Sends each write to the log collector, and waits until that has acknowledged it. */
public final class CollectorStream extends OutputStream {
    private final Socket socket;
    private final IntSupplier delayMillis;

    public CollectorStream(IntSupplier delayMillis) throws IOException {
        this.socket = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("collector.port"));
        this.delayMillis = delayMillis;
        socket.setTcpNoDelay(true);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        ByteBuffer message = ByteBuffer.allocate(2 * Integer.BYTES + length);
        message.putInt(delayMillis.getAsInt());
        message.putInt(length);
        message.put(bytes, offset, length);
        socket.getOutputStream().write(message.array());
        if (socket.getInputStream().read() < 0) {
            throw new IOException("The log collector closed the connection");
        }
    }
}
