package contrail.importers.live;

import contrail.importers.dump.listed.DumpTimes;
import contrail.model.data.EpochNanos;
import contrail.model.data.table.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.RuntimeMXBean;
import java.rmi.ConnectIOException;
import java.rmi.NotBoundException;
import java.rmi.registry.LocateRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.rmi.RMIConnector;
import javax.management.remote.rmi.RMIServer;
import javax.rmi.ssl.SslRMIClientSocketFactory;
import jdk.management.jfr.FlightRecorderMXBean;
import jdk.management.jfr.RecordingInfo;

/** Reaches a JVM through its JMX server. */
final class JmxLink implements Link {
    private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(2);
    private static final int FIRST_RELEASE_THAT_STREAMS = 16;
    private static final String RECORDING_PREFIX = OWN_PREFIX + "jmx-";
    private static final String COPY_NAME = OWN_PREFIX + "copy";
    private static final Duration LONGEST_FETCH = Duration.ofHours(1);
    static final String BLOCK_BYTES = "500000";
    private static final String SERVER_NAME = "jmxrmi";

    /** A stub tells how it connects only in its text. */
    private static final Pattern TLS_ENDPOINT =
            Pattern.compile("endpoint:\\[[^,]+,javax\\.rmi\\.ssl\\.SslRMIClientSocketFactory@\\p{XDigit}+]");

    private final String name;
    private final TimedCalls calls;
    private final Runnable withdrawTrust;
    private final JMXConnector connector;
    private final MBeanServerConnection server;
    private final FlightRecorderMXBean recorder;
    private final Duration clockAhead;
    private final int release;

    private JmxLink(Target.Remote target, TimedCalls calls, Runnable withdrawTrust)
            throws IOException, JMException, NotBoundException {
        name = target.name();
        this.calls = calls;
        this.withdrawTrust = withdrawTrust;
        connector = logIn(target);
        server = connector.getMBeanServerConnection();
        recorder = JMX.newMXBeanProxy(
                server, new ObjectName(FlightRecorderMXBean.MXBEAN_NAME), FlightRecorderMXBean.class);
        RuntimeMXBean runtime = ManagementFactory.newPlatformMXBeanProxy(
                server, ManagementFactory.RUNTIME_MXBEAN_NAME, RuntimeMXBean.class);
        release = (int) Double.parseDouble(runtime.getSpecVersion());
        Instant there = clockOf(runtime);
        clockAhead = Duration.between(Instant.now(), there);
    }

    /** The uptime counts from before the start time, so their sum is late. It serves only a JVM that does not tell its date. */
    private Instant clockOf(RuntimeMXBean runtime) throws IOException {
        String date = answerIfAny("vmUptime", "-date").replaceFirst("(?s): .*", "");
        long nanos = DumpTimes.parse(date);
        return nanos == Column.ABSENT
                ? Instant.ofEpochMilli(runtime.getStartTime() + runtime.getUptime())
                : EpochNanos.toInstant(nanos);
    }

    private String diagnose(String operation, String... arguments) throws IOException, JMException {
        ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        return (String)
                server.invoke(commands, operation, new Object[] {arguments}, new String[] {String[].class.getName()});
    }

    /** Empty if the JVM lacks the command, or this login may not run it. */
    private String answerIfAny(String operation, String... arguments) throws IOException {
        try {
            return diagnose(operation, arguments);
        } catch (JMException | JMRuntimeException | SecurityException e) {
            return "";
        }
    }

    static JmxLink connect(Target.Remote target) throws IOException {
        Runnable withdrawTrust = target.tls() ? TrustedCertificates.add(target.certificate()) : () -> {};
        TimedCalls calls = new TimedCalls(target.name(), () -> false);
        try {
            return calls.call(TimedCalls.USUAL, () -> new JmxLink(target, calls, withdrawTrust));
        } catch (IOException | CancellationException e) {
            calls.close();
            withdrawTrust.run();
            throw e;
        }
    }

    String name() {
        return name;
    }

    FlightRecorderMXBean recorder() {
        return recorder;
    }

    <T> T call(Callable<T> call) throws IOException {
        return calls.call(TimedCalls.USUAL, call);
    }

    void run(Cleanup step) throws IOException {
        call(() -> {
            step.run();
            return true;
        });
    }

    @Override
    public String threadDump(boolean withLockOwners) throws IOException {
        return call(() -> withLockOwners ? diagnose("threadPrint", "-l") : diagnose("threadPrint"));
    }

    @Override
    public long usedHeapBytes() throws IOException {
        return call(() -> ManagementFactory.newPlatformMXBeanProxy(
                        server, ManagementFactory.MEMORY_MXBEAN_NAME, MemoryMXBean.class)
                .getHeapMemoryUsage()
                .getUsed());
    }

    @Override
    public Instant now() {
        return Instant.now().plus(clockAhead);
    }

    @Override
    public boolean hasEnded() {
        return false;
    }

    @Override
    public boolean renewsWithoutGap() {
        return release >= FIRST_RELEASE_THAT_STREAMS;
    }

    @Override
    public Feed record(ChunkFolder folder, Duration lease) throws IOException {
        StackDepth.deepen(arguments -> call(() -> answerIfAny("jfrConfigure", arguments)));
        closeAbandoned();
        if (release >= FIRST_RELEASE_THAT_STREAMS) {
            return new StreamFeed(this, folder, lease);
        }
        return new TurnFeed(this, folder, lease);
    }

    /** A recording of Contrail's that has run out was not renewed, so its Contrail is gone. */
    private void closeAbandoned() throws IOException {
        for (RecordingInfo recording : call(recorder::getRecordings)) {
            if (isAbandoned(recording)) {
                run(() -> recorder.closeRecording(recording.getId()));
            }
        }
    }

    private boolean isAbandoned(RecordingInfo recording) {
        if (!recording.getState().equals("STOPPED")) {
            return false;
        }
        Instant stop = Instant.ofEpochMilli(recording.getStopTime());
        if (recording.getName().equals(COPY_NAME)) {
            return stop.plus(LONGEST_FETCH).isBefore(now());
        }
        // The duration is given in whole seconds.
        Instant due = Instant.ofEpochMilli(recording.getStartTime()).plusSeconds(recording.getDuration() - 1);
        return recording.getName().startsWith(RECORDING_PREFIX) && stop.isAfter(due);
    }

    long startRecording(Duration lease) throws IOException {
        Map<String, String> settings = RecorderSettingsFile.settingsFor(release);
        Map<String, String> options = Map.of(
                "name",
                RECORDING_PREFIX + UUID.randomUUID(),
                "duration",
                lease.toSeconds() + " s",
                "disk",
                "true",
                "maxSize",
                Long.toString(Feed.MOST_BYTES));
        // The first recording of a JVM loads the recorder, which takes a while on a busy machine.
        return calls.call(TimedCalls.SLOW, () -> {
            long id = recorder.newRecording();
            try {
                recorder.setRecordingOptions(id, options);
                recorder.setRecordingSettings(id, settings);
                recorder.startRecording(id);
                return id;
            } catch (RuntimeException e) {
                recorder.closeRecording(id);
                throw e;
            }
        });
    }

    @Override
    public List<ExistingRecording> recordings() throws IOException {
        return call(recorder::getRecordings).stream()
                .map(info -> new ExistingRecording(
                        info.getId(), info.getName(), info.getState().toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** Only a stopped recording can be read, so a stopped clone is. It is named so that a later Contrail would clear it. */
    @Override
    public void fetch(long recordingId, OutputStream out) throws IOException {
        long clone = call(() -> recorder.cloneRecording(recordingId, true));
        try {
            run(() -> recorder.setRecordingOptions(clone, Map.of("name", COPY_NAME)));
            download(clone, out);
        } finally {
            Cleanup.despiteInterrupt(() -> run(() -> recorder.closeRecording(clone)));
        }
    }

    void download(long id, OutputStream out) throws IOException {
        long stream = call(() -> recorder.openStream(id, Map.of("blockSize", BLOCK_BYTES)));
        try {
            for (Optional<byte[]> block = read(stream); block.isPresent(); block = read(stream)) {
                out.write(block.get());
            }
        } finally {
            Cleanup.despiteInterrupt(() -> run(() -> recorder.closeStream(stream)));
        }
    }

    private Optional<byte[]> read(long stream) throws IOException {
        return call(() -> Optional.ofNullable(recorder.readStream(stream)));
    }

    @Override
    public void close() {
        Cleanup.despiteInterrupt(() -> calls.call(TIME_TO_CLOSE, () -> {
            connector.close();
            return true;
        }));
        calls.close();
        withdrawTrust.run();
    }

    /** Finds a JMX server in its RMI registry, and logs in. */
    private static JMXConnector logIn(Target.Remote target) throws IOException, NotBoundException {
        RMIServer server = lookUp(target);
        boolean encrypts = TLS_ENDPOINT.matcher(server.toString()).find();
        if (target.tls() && !encrypts) {
            throw new IOException(target.name() + " does not use TLS, so nothing was sent to it.");
        }
        if (!target.tls() && encrypts) {
            throw new IOException(target.name() + " needs TLS.");
        }
        Map<String, Object> environment = new HashMap<>();
        environment.put("jmx.remote.x.client.connection.check.period", 0L);
        if (!target.user().isEmpty()) {
            environment.put(JMXConnector.CREDENTIALS, new String[] {target.user(), target.password()});
        }
        JMXConnector connector = new RMIConnector(server, environment);
        connector.connect();
        return connector;
    }

    /** The registry of a server with TLS has it only if {@code jmxremote.registry.ssl} is set. It gets no password. */
    private static RMIServer lookUp(Target.Remote target) throws IOException, NotBoundException {
        if (target.tls()) {
            try {
                return (RMIServer)
                        LocateRegistry.getRegistry(target.host(), target.port(), new SslRMIClientSocketFactory())
                                .lookup(SERVER_NAME);
            } catch (ConnectIOException e) {
                if (e.getCause() != null
                        && e.getCause().getCause() instanceof java.security.cert.CertificateException) {
                    throw e;
                }
            }
        }
        return (RMIServer)
                LocateRegistry.getRegistry(target.host(), target.port()).lookup(SERVER_NAME);
    }
}
