package incidents.harness;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import org.h2.tools.Server;

/** A database, an HTTP service and a log collector. Each answers as late as its caller asks. */
public final class Peers {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private Peers() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        int databasePort = startDatabase();
        int upstreamPort = startUpstream();
        try (ServerSocket collector = new ServerSocket(0, 50, LOOPBACK)) {
            System.out.println("READY " + databasePort + " " + upstreamPort + " " + collector.getLocalPort());
            while (true) {
                Socket socket = collector.accept();
                Thread.ofPlatform().start(() -> collectLogs(socket));
            }
        }
    }

    /** The address at which the HTTP service answers with the status, after about the delay. */
    public static String upstreamUrl(int status, int delayMillis) {
        return "http://127.0.0.1:" + Integer.getInteger("upstream.port") + "/" + status + "/" + delayMillis;
    }

    /** Sleeps for the given time, give or take a fifth. It is also the SQL function PAUSE. */
    public static int pause(int millis) throws InterruptedException {
        double factor = ThreadLocalRandom.current().nextDouble(0.8, 1.2);
        Thread.sleep(Math.round(millis * factor));
        return millis;
    }

    private static int startDatabase() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:billing;DB_CLOSE_DELAY=-1", "sa", "");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE ALIAS PAUSE FOR 'incidents.harness.Peers.pause'");
            statement.execute("CREATE TABLE orders (id INT PRIMARY KEY, total INT)");
            statement.execute("INSERT INTO orders SELECT x, x * 3 FROM SYSTEM_RANGE(0, 999)");
            statement.execute("CREATE TABLE payments (order_id INT)");
        }
        return Server.createTcpServer("-tcpPort", "0").start().getPort();
    }

    private static int startUpstream() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 100);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", Peers::answer);
        server.start();
        return server.getAddress().getPort();
    }

    private static void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String[] parts = exchange.getRequestURI().getPath().split("/");
            pause(Integer.parseInt(parts[2]));
            exchange.sendResponseHeaders(Integer.parseInt(parts[1]), 1);
            exchange.getResponseBody().write('1');
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void collectLogs(Socket socket) {
        try (socket) {
            DataInputStream input = new DataInputStream(socket.getInputStream());
            while (true) {
                int delayMillis = input.readInt();
                input.skipNBytes(input.readInt());
                pause(delayMillis);
                socket.getOutputStream().write(1);
            }
        } catch (IOException | InterruptedException e) {
            System.out.println("A log connection ended: " + e);
        }
    }
}
