package contrail.importers.live;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Records a local JVM, and copies the chunks from its repository as they grow. No command prolongs a recording, so each is
 * replaced by the next before its time is up. The two overlap, and nothing is lost.
 */
final class RepositoryFeed implements Feed {
    private static final Pattern REPOSITORY = Pattern.compile("(?m)^Repository path: (.+?)\\s*$");
    private static final int FIRST_RELEASE_THAT_FLUSHES = 14;

    /** Old JVMs round the start of a chunk down to milliseconds. */
    private static final Duration ROUNDING = Duration.ofMillis(2);

    private final AttachLink link;
    private final ExchangeFolder exchange;
    private final Duration lease;
    private final boolean streams;
    private final Deque<String> started = new ArrayDeque<>();
    private @Nullable RepositoryCopy repository;
    private int turns;

    private RepositoryFeed(AttachLink link, Duration lease) throws IOException {
        this.link = link;
        this.lease = lease;
        int release = link.release();
        streams = release >= FIRST_RELEASE_THAT_FLUSHES;
        exchange = new ExchangeFolder(link.files(), RecorderSettingsFile.textFor(release));
    }

    static Feed start(AttachLink link, ChunkFolder folder, Duration lease) throws IOException {
        RepositoryFeed feed = new RepositoryFeed(link, lease);
        try {
            feed.begin(folder);
            return feed;
        } catch (IOException | CancellationException e) {
            Cleanup.despiteInterrupt(feed::finish);
            throw e;
        }
    }

    private void begin(ChunkFolder folder) throws IOException {
        Instant from = Instant.now().minus(ROUNDING);
        startNext();
        String answer = link.run("JFR.configure");
        Matcher path = REPOSITORY.matcher(answer);
        if (!path.find()) {
            throw link.refusal("name its repository", answer);
        }
        repository = new RepositoryCopy(link.files().reach(path.group(1)), folder, from);
    }

    /** With a duration and no file, the JVM would write to its working folder. With a file, it also closes the recording. */
    private void startNext() throws IOException {
        String name = exchange.name() + "." + turns++;
        started.add(name);
        String command = "JFR.start name=" + name + " settings=" + exchange.settingsArgument() + " duration="
                + lease.toSeconds() + "s disk=true dumponexit=false maxsize=" + MOST_BYTES + " filename="
                + exchange.argument(name + ".jfr");
        // The first recording of a JVM loads the recorder, which takes a while on a busy machine.
        String answer = link.run(command, TimedCalls.SLOW);
        if (!answer.contains("Started recording")) {
            throw link.refusal("start a recording", answer);
        }
    }

    private void stopAllBut(int kept) throws IOException {
        while (started.size() > kept) {
            link.run("JFR.stop name=" + started.getFirst());
            exchange.delete(started.removeFirst() + ".jfr");
        }
    }

    @Override
    public boolean streams() {
        return streams;
    }

    @Override
    public void copy() throws IOException {
        if (repository != null) {
            repository.copy();
        }
    }

    @Override
    public void renew() throws IOException {
        startNext();
        copy();
        stopAllBut(1);
    }

    @Override
    public void finish() throws IOException {
        try (RepositoryCopy last = repository) {
            try {
                if (last != null && !streams && !link.hasEnded()) {
                    startNext();
                }
                // This opens the last chunk, which stays readable when the JVM deletes it.
                copy();
            } finally {
                if (!link.hasEnded()) {
                    stopAllBut(0);
                }
            }
            copy();
        } finally {
            // A frozen JVM needs the folder to end its recording when it thaws.
            if (started.isEmpty() || link.hasEnded()) {
                exchange.close();
            }
        }
    }
}
