package incidents.harness;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/** Puts a server under load, records it with jcmd, and prints the latencies that the clients saw. */
public final class Load {
    private static final int CLIENTS = 20;
    private static final int MEAN_THINK_MILLIS = 350;
    private static final int WARM_UP_MILLIS = 2_500;
    private static final int RECORDING_MILLIS = 16_000;
    private static final int QUIET_MILLIS = 4_500;
    private static final int FAULT_MILLIS = 7_000;
    private static final int ENDLESS_MILLIS = 600_000;

    /** The JDK of the server if that is an OpenJ9, and otherwise empty. */
    private static final String OPENJ9_HOME = System.getProperty("openj9.home", "");

    /** When the fault is on. */
    private enum Timing {
        MIDDLE,
        UNTIL_DUMP,
        THROUGHOUT
    }

    private record Request(String path, long startMillis, long millis, boolean failed) {}

    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final String pid;
    private final String port;
    private final List<String> paths;

    private Load(String pid, String port, List<String> paths) {
        this.pid = pid;
        this.port = port;
        this.paths = paths;
    }

    /** Takes the server's process id and port, the paths to ask for, the timing, JFR's settings and the file. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.setProperty("http.maxConnections", String.valueOf(CLIENTS));
        Load load = new Load(arguments[0], arguments[1], List.of(arguments[2].split(",")));
        load.record(Timing.valueOf(arguments[3]), arguments[4], arguments[5]);
    }

    private void record(Timing timing, String settings, String file) throws IOException, InterruptedException {
        for (String path : paths) {
            get(path);
        }
        for (int i = 0; i < CLIENTS; i++) {
            Thread.ofPlatform().daemon().start(this::browse);
        }
        if (timing == Timing.THROUGHOUT) {
            get("fault?0," + ENDLESS_MILLIS);
        }
        Thread.sleep(WARM_UP_MILLIS);

        if (OPENJ9_HOME.isEmpty()) {
            jcmd("JFR.start", "name=incident", "settings=" + settings);
        } else {
            jcmd("JFR.start", "filename=" + file);
        }
        long start = System.currentTimeMillis();
        if (timing == Timing.MIDDLE) {
            get("fault?" + QUIET_MILLIS + "," + FAULT_MILLIS);
        } else if (timing == Timing.UNTIL_DUMP) {
            get("fault?" + (RECORDING_MILLIS - FAULT_MILLIS) + "," + ENDLESS_MILLIS);
        }
        Thread.sleep(RECORDING_MILLIS);
        if (OPENJ9_HOME.isEmpty()) {
            jcmd("JFR.dump", "name=incident", "filename=\"" + file + "\"");
        } else {
            jcmd("JFR.stop");
        }
        printLatencies(start);
    }

    private void browse() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        try {
            while (true) {
                Thread.sleep(random.nextInt(2 * MEAN_THINK_MILLIS));
                requests.add(measure(paths.get(random.nextInt(paths.size()))));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Request measure(String path) {
        long start = System.currentTimeMillis();
        boolean failed = false;
        try {
            get(path);
        } catch (IOException e) {
            failed = true;
        }
        return new Request(path, start, System.currentTimeMillis() - start, failed);
    }

    private void get(String path) throws IOException {
        URI address = URI.create("http://127.0.0.1:" + port + "/" + path);
        try (InputStream body = address.toURL().openStream()) {
            body.readAllBytes();
        }
    }

    private void jcmd(String... words) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        String jdk = OPENJ9_HOME.isEmpty() ? System.getProperty("java.home") : OPENJ9_HOME;
        command.add(Path.of(jdk, "bin", "jcmd").toString());
        command.add(pid);
        command.addAll(List.of(words));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes());
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed: " + output);
        }
    }

    private void printLatencies(long start) {
        System.out.println("  path       answered failed median_ms max_ms total_ms");
        for (String path : new TreeSet<>(paths)) {
            List<Request> answered = requests.stream()
                    .filter(request -> request.path().equals(path) && request.startMillis() >= start)
                    .toList();
            if (answered.isEmpty()) {
                continue;
            }
            List<Long> millis = answered.stream().map(Request::millis).sorted().toList();
            long failed = answered.stream().filter(Request::failed).count();
            long total = answered.stream().mapToLong(Request::millis).sum();
            long median = millis.get(millis.size() / 2);
            System.out.printf(
                    "  %-10s %8d %6d %9d %6d %8d%n", path, millis.size(), failed, median, millis.getLast(), total);
        }
    }
}
