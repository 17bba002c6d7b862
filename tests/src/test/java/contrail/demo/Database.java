package contrail.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;

/** Stands in for a database server. A query is one byte: how many ticks the answer takes. */
final class Database {
    static final int TICK_MILLIS = 2;

    private Database() {}

    /** Opens connections, each with a thread at its far end that answers its queries. */
    static List<Socket> connect(int connections) throws IOException {
        List<Socket> clients = new ArrayList<>();
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (int i = 1; i <= connections; i++) {
                clients.add(new Socket(InetAddress.getLoopbackAddress(), server.getLocalPort()));
                Socket accepted = server.accept();
                Thread.ofPlatform().name("database-" + i).daemon().start(() -> answer(accepted));
            }
        }
        return clients;
    }

    /** It waits in a selector, which leaves no event, as the work of a server on another machine would leave none. */
    private static void answer(Socket socket) {
        try (socket;
                Selector delay = Selector.open()) {
            for (int query = socket.getInputStream().read();
                    query > 0;
                    query = socket.getInputStream().read()) {
                delay.select((long) query * TICK_MILLIS);
                socket.getOutputStream().write(1);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
