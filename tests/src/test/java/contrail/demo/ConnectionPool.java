package contrail.demo;

import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** The shop's few connections to its database. */
final class ConnectionPool {
    /** Closing it gives it back to the pool. */
    final class Connection implements AutoCloseable {
        private final Socket socket;

        private Connection(Socket socket) {
            this.socket = socket;
        }

        int query(int millis) throws IOException {
            socket.getOutputStream().write(millis / Database.TICK_MILLIS);
            return socket.getInputStream().read();
        }

        @Override
        public void close() {
            free.add(this);
        }
    }

    private final BlockingQueue<Connection> free;

    ConnectionPool(int size) throws IOException {
        free = new ArrayBlockingQueue<>(size, true);
        for (Socket socket : Database.connect(size)) {
            free.add(new Connection(socket));
        }
    }

    Connection getConnection() throws InterruptedException {
        return free.take();
    }
}
