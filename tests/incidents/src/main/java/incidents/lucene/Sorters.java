package incidents.lucene;

import incidents.harness.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;

/** Asks the sorting machine over UDP where a book is. */
final class Sorters {
    private final DatagramSocket machine = new DatagramSocket(0, InetAddress.getLoopbackAddress());

    Sorters() throws IOException {
        Thread.ofPlatform().name("sorting-machine").start(this::answerQueries);
    }

    long locateBook() throws IOException {
        byte[] version = {(byte) (Fault.isOn("lucene-sorter") ? 2 : 1)};
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            socket.send(new DatagramPacket(version, 1, machine.getLocalSocketAddress()));
            DatagramPacket bin = new DatagramPacket(new byte[1], 1);
            socket.receive(bin);
            return bin.getData()[0];
        }
    }

    private void answerQueries() {
        DatagramPacket query = new DatagramPacket(new byte[1], 1);
        try {
            while (true) {
                machine.receive(query);
                if (query.getData()[0] == 1) {
                    machine.send(query);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
