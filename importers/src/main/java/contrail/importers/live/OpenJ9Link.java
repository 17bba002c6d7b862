package contrail.importers.live;

import contrail.model.data.text.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Reaches a local OpenJ9 JVM through the {@code jcmd} of its own JDK, since it attaches in a way of its own. */
final class OpenJ9Link implements Link {
    private final String name;
    private final ProcessHandle process;
    private final Path jcmd;
    private final TimedCalls calls;

    OpenJ9Link(Target.Local target) throws IOException {

        name = target.name();
        process = ProcessHandle.of(target.pid()).orElseThrow(() -> new IOException(name + " has ended."));
        jcmd = process.info()
                .command()
                .map(java -> Path.of(java).resolveSibling("jcmd"))
                .filter(Files::isExecutable)
                .orElseThrow(() -> new IOException(name + " is an OpenJ9 JVM without a jcmd beside its java."));
        calls = new TimedCalls(name, new ProcessFiles(target.pid())::isStopped);
    }

    String run(String... command) throws IOException {
        List<String> words = new ArrayList<>(List.of(jcmd.toString(), Long.toString(process.pid())));
        words.addAll(List.of(command));
        Process tool = new ProcessBuilder(words).redirectErrorStream(true).start();
        try {
            return calls.call(TimedCalls.USUAL, () -> {
                String answer = new String(tool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                if (tool.waitFor() != 0
                        || answer.matches("(?is)\\s*(error|could not|cannot|command \\S+ not recognized).*")) {
                    throw new IOException(name + " refused " + command[0] + ": " + Secrets.mask(answer.strip()));
                }
                return answer;
            });
        } finally {
            tool.destroy();
        }
    }

    /** Starts a shell that gives the command when its input closes, which it does when this process ends in any way. */
    Process runWhenContrailEnds(String command) throws IOException {
        String script = "trap '' HUP INT TERM; read -r line; exec \"$@\"";
        return new ProcessBuilder(
                        "/bin/sh",
                        "-c",
                        script,
                        "contrail-guard",
                        jcmd.toString(),
                        Long.toString(process.pid()),
                        command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    @Override
    public String threadDump(boolean withLockOwners) throws IOException {
        return withLockOwners ? run("Thread.print", "-l") : run("Thread.print");
    }

    @Override
    public long usedHeapBytes() {
        return Long.MAX_VALUE;
    }

    @Override
    public boolean hasEnded() {
        return !process.isAlive();
    }

    @Override
    public Feed record(ChunkFolder folder, Duration lease) throws IOException {
        ProcessFiles files = new ProcessFiles(process.pid());
        ExchangeFolder.removeAbandoned(files);
        return new OpenJ9Feed(this, files, folder);
    }

    @Override
    public boolean renewsWithoutGap() {
        return false;
    }

    @Override
    public List<ExistingRecording> recordings() {
        return List.of();
    }

    @Override
    public void fetch(long recordingId, OutputStream out) throws IOException {
        throw new IOException(name + " is an OpenJ9 JVM, which cannot copy a running recording.");
    }

    @Override
    public void close() {
        calls.close();
    }
}
