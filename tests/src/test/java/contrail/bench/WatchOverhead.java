package contrail.bench;

import com.sun.net.httpserver.HttpServer;
import contrail.importers.live.JvmConnection;
import contrail.importers.live.Target;
import contrail.importers.live.Watch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Measures a server's throughput and CPU time while it is watched and while it is not, in alternating rounds. Without
 * arguments it starts a server of its own. Otherwise they are the PID of a server and the URLs to ask for.
 */
public final class WatchOverhead {
    private static final int CLIENTS = 4;
    private static final int PAIRS = Integer.getInteger("pairs", 10);
    private static final Duration WARM_UP = Duration.ofSeconds(Integer.getInteger("warmUp", 30));
    private static final Duration SETTLING = Duration.ofSeconds(2);
    private static final Duration ROUND = Duration.ofSeconds(Integer.getInteger("round", 6));
    private static final double TARGET = 0.97;

    private record Round(double requestsPerSecond, double cpuMicrosPerRequest) {}

    private final LongAdder answered = new LongAdder();
    private final ProcessHandle server;

    private WatchOverhead(ProcessHandle server) {
        this.server = server;
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            List<URI> urls = Stream.of(arguments).skip(1).map(URI::create).toList();
            new WatchOverhead(ProcessHandle.of(Long.parseLong(arguments[0])).orElseThrow()).run(urls);
            return;
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process own = new ProcessBuilder(
                        java,
                        "-Xmx256m",
                        "-Dsun.net.httpserver.nodelay=true",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Server.class.getName())
                .start();
        try {
            new WatchOverhead(own.toHandle())
                    .run(List.of(URI.create(own.inputReader().readLine())));
        } finally {
            own.destroy();
        }
    }

    private void run(List<URI> urls) throws Exception {
        for (int i = 0; i < CLIENTS; i++) {
            Thread.ofPlatform().daemon().start(() -> ask(urls));
        }
        List<Double> throughput = new ArrayList<>();
        List<Double> cpu = new ArrayList<>();
        try (JvmConnection connection = JvmConnection.open(new Target.Local(server.pid()))) {
            // Loading the recorder makes the JVM compile code again, which is not what a watch costs as it goes on.
            connection.record(SETTLING, true, _ -> {}).close();
            Thread.sleep(WARM_UP);
            for (int pair = 0; pair < PAIRS; pair++) {
                // The order changes, so that a server that is still speeding up favours neither side.
                boolean watchedFirst = pair % 2 == 0;
                Round first = watchedFirst ? watchedRound(connection) : round();
                Round second = watchedFirst ? round() : watchedRound(connection);
                Round watched = watchedFirst ? first : second;
                Round alone = watchedFirst ? second : first;
                System.out.printf(
                        Locale.ROOT,
                        "watched %.0f/s, %.0f µs a request; unwatched %.0f/s, %.0f µs%n",
                        watched.requestsPerSecond,
                        watched.cpuMicrosPerRequest,
                        alone.requestsPerSecond,
                        alone.cpuMicrosPerRequest);
                throughput.add(watched.requestsPerSecond / alone.requestsPerSecond);
                cpu.add(watched.cpuMicrosPerRequest / alone.cpuMicrosPerRequest);
            }
        }
        print("Throughput, watched to unwatched (target " + TARGET + ")", throughput);
        print("The server's CPU time a request, watched to unwatched", cpu);
    }

    private static void print(String title, List<Double> ratios) {
        List<Double> sorted = ratios.stream().sorted().toList();
        double median = (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
        System.out.printf(
                Locale.ROOT,
                "%s: median %.3f, from %.3f to %.3f%n",
                title,
                median,
                sorted.getFirst(),
                sorted.getLast());
    }

    private Round watchedRound(JvmConnection connection) throws Exception {
        try (Watch watch = connection.watch(Watch.Limits.DEFAULT)) {
            Round round = round();
            if (watch.state().hasEnded() || !watch.hasData()) {
                throw new IllegalStateException(watch.state().message());
            }
            return round;
        }
    }

    private Round round() throws InterruptedException {
        Thread.sleep(SETTLING);
        long before = answered.sum();
        Duration cpuBefore = server.info().totalCpuDuration().orElseThrow();
        long start = System.nanoTime();
        Thread.sleep(ROUND);
        double seconds = (System.nanoTime() - start) / 1e9;
        long requests = answered.sum() - before;
        Duration cpu = server.info().totalCpuDuration().orElseThrow().minus(cpuBefore);
        return new Round(requests / seconds, cpu.toNanos() / 1e3 / requests);
    }

    private void ask(List<URI> urls) {
        for (int i = 0; server.isAlive(); i = (i + 1) % urls.size()) {
            try (InputStream answer = urls.get(i).toURL().openStream()) {
                answer.readAllBytes();
                answered.increment();
            } catch (IOException e) {
                // Only answers count.
            }
        }
    }

    /** Sorts and formats numbers for each request, and keeps the answer under a lock. */
    static final class Server {
        public static void main(String[] arguments) throws IOException {
            HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
            Map<Integer, String> recent = Collections.synchronizedMap(new HashMap<>());
            http.setExecutor(Executors.newFixedThreadPool(CLIENTS));
            http.createContext("/", exchange -> {
                Random random = new Random();
                String text =
                        random.ints(2000).sorted().mapToObj(Integer::toString).collect(Collectors.joining(","));
                recent.put(random.nextInt(1000), text);
                byte[] body = text.getBytes(StandardCharsets.UTF_8);
                exchange.sendResponseHeaders(200, body.length);
                try (OutputStream out = exchange.getResponseBody()) {
                    out.write(body);
                }
            });
            http.start();
            System.out.println("http://127.0.0.1:" + http.getAddress().getPort() + "/");
        }
    }
}
