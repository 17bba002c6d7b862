package contrail.importers.live;

import com.sun.tools.attach.VirtualMachine;
import contrail.model.data.text.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reaches a local HotSpot JVM with diagnostic commands, as {@code jcmd} does. That loads no agent and opens no port. */
final class AttachLink implements Link {
    private static final Pattern RECORDING = Pattern.compile(
            "(?m)^Recording (\\d+): name=(.*?)(?: (?:duration|maxsize|maxage)=\\S+)* \\((\\w+)\\)\\s*$");
    private static final Pattern USED_HEAP =
            Pattern.compile("(?m)^(?!\\s*(?:Metaspace|class space)).*?\\bused (\\d+)([KM])");
    private static final Pattern VERSION = Pattern.compile("(?m)^JDK (\\d+)");

    private final ProcessFiles files;
    private final ProcessHandle process;
    private final String name;
    private final TimedCalls calls;
    private final VirtualMachine vm;

    AttachLink(Target.Local target) throws IOException {
        name = target.name();
        files = new ProcessFiles(target.pid());
        process = ProcessHandle.of(target.pid()).orElseThrow(() -> new IOException(name + " has ended."));
        calls = new TimedCalls(name, files::isStopped);
        // The JDK gives up by itself after ten seconds, and then removes the file by which it asked.
        try {
            vm = calls.call(TimedCalls.SLOW, () -> VirtualMachine.attach(Long.toString(target.pid())));
        } catch (IOException | CancellationException e) {
            calls.close();
            throw e;
        }
    }

    ProcessFiles files() {
        return files;
    }

    /** The launchers export the class that runs commands. The compiler's {@code --release} hides it. */
    String run(String command, Duration patience) throws IOException {
        if (hasEnded()) {
            throw new IOException(name + " has ended.");
        }
        return calls.call(patience, () -> {
            java.lang.reflect.Method execute =
                    Class.forName("sun.tools.attach.HotSpotVirtualMachine").getMethod("executeJCmd", String.class);
            try (InputStream answer = (InputStream) execute.invoke(vm, command)) {
                // This stream fails on a read at an offset, as readAllBytes makes them.
                ByteArrayOutputStream text = new ByteArrayOutputStream();
                answer.transferTo(text);
                return text.toString(StandardCharsets.UTF_8);
            }
        });
    }

    String run(String command) throws IOException {
        return run(command, TimedCalls.USUAL);
    }

    /** A command tells of its failure only in its answer. */
    IOException refusal(String what, String answer) {
        return new IOException(name + " could not " + what + ": "
                + Secrets.mask(answer.strip().lines().findFirst().orElse("it gave no reason.")));
    }

    int release() throws IOException {
        Matcher version = VERSION.matcher(run("VM.version"));
        return version.find() ? Integer.parseInt(version.group(1)) : 0;
    }

    @Override
    public String threadDump(boolean withLockOwners) throws IOException {
        return withLockOwners ? run("Thread.print -l", TimedCalls.SLOW) : run("Thread.print");
    }

    @Override
    public boolean dumpVirtualThreads(Path file) throws IOException {
        String dump = ExchangeFolder.DUMP;
        try (ExchangeFolder exchange = new ExchangeFolder(files)) {
            run("Thread.dump_to_file -format=json " + exchange.argument(dump), TimedCalls.SLOW);
            if (!exchange.has(dump)) {
                return false;
            }
            try (OutputStream out = Files.newOutputStream(file)) {
                exchange.take(dump, out);
            }
            return true;
        }
    }

    @Override
    public long usedHeapBytes() throws IOException {
        // Shenandoah puts the figure first. A heap of unknown size counts as large.
        List<MatchResult> spaces = USED_HEAP
                .matcher(run("GC.heap_info").replaceAll("(\\d+[KM]) used", "used $1"))
                .results()
                .toList();
        if (spaces.isEmpty()) {
            return Long.MAX_VALUE;
        }
        return spaces.stream()
                .mapToLong(
                        used -> Long.parseLong(used.group(1)) << (used.group(2).equals("K") ? 10 : 20))
                .sum();
    }

    @Override
    public boolean hasEnded() {
        return !process.isAlive() || files.isZombie();
    }

    @Override
    public Feed record(ChunkFolder folder, Duration lease) throws IOException {
        StackDepth.deepen(arguments -> run("JFR.configure " + String.join(" ", arguments), TimedCalls.SLOW));
        for (ExistingRecording recording : recordings()) {
            if (ExchangeFolder.isAbandoned(recording.name())) {
                run("JFR.stop name=" + recording.id());
            }
        }
        ExchangeFolder.removeAbandoned(files);

        return RepositoryFeed.start(this, folder, lease);
    }

    @Override
    public List<ExistingRecording> recordings() throws IOException {
        return RECORDING
                .matcher(run("JFR.check"))
                .results()
                .map(line -> new ExistingRecording(Long.parseLong(line.group(1)), line.group(2), line.group(3)))
                .toList();
    }

    @Override
    public void fetch(long recordingId, OutputStream out) throws IOException {
        String copy = ExchangeFolder.RECORDING;
        try (ExchangeFolder exchange = new ExchangeFolder(files)) {
            String answer =
                    run("JFR.dump name=" + recordingId + " filename=" + exchange.argument(copy), TimedCalls.LONG);
            if (!answer.contains("Dumped") || !exchange.has(copy)) {
                throw refusal("copy the recording", answer);
            }
            exchange.take(copy, out);
        }
    }

    @Override
    public void close() {
        calls.close();
        try {
            vm.detach();
        } catch (IOException e) {
            // Nothing stays open between commands.
        }
    }
}
