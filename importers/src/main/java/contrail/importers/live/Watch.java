package contrail.importers.live;

import contrail.importers.files.Failures;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Secrets;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A recording in a JVM that is being copied into a local folder. When it ends, for whatever reason, the folder keeps what
 * has arrived until the watch is closed. Any thread may call any method.
 */
public final class Watch implements AutoCloseable {
    private static final Duration COPY_INTERVAL = Duration.ofMillis(200);

    /** A JVM flushes each second, so this much silence means that it stands still. */
    private static final Duration SILENCE = Duration.ofSeconds(5);

    private static final Duration LEAST_TAKEN_OVER = Duration.ofSeconds(1);

    /** How much the folder keeps. Whole chunks are dropped, so it may reach back further. */
    public record Limits(Duration age, long bytes) {
        public static final Limits DEFAULT = new Limits(Duration.ofMinutes(10), 500L << 20);
    }

    /** How the JVM is to record.
     *
     * @param lease the time after which the recording ends by itself
     * @param renews whether it is renewed before that. Otherwise it may bring no data until it is stopped
     */
    record Plan(Duration lease, boolean renews, boolean withDumps) {}

    /** Where a watch stands. */
    public enum Phase {
        WATCHING,
        /** Nothing arrives. The watch goes on if the JVM comes back before its recording has run out. */
        SILENT,
        /** It was asked to stop. */
        STOPPED,
        /** The JVM ended, or could not be reached any more. */
        LOST
    }

    /** A phase, when it began, and a sentence about it for the user. */
    public record State(Phase phase, Instant since, String message) {
        public boolean hasEnded() {
            return phase == Phase.STOPPED || phase == Phase.LOST;
        }
    }

    private final String name;
    private final Link link;
    private final ChunkFolder folder;
    private final Feed feed;
    private final Plan plan;
    private final @Nullable DumpSchedule dumps;
    private final Instant began;
    private final State watching;
    private final CountDownLatch stopWanted = new CountDownLatch(1);
    private final CompletableFuture<State> end = new CompletableFuture<>();
    private volatile @Nullable IOException copyFailure;

    private Watch(String name, Link link, ChunkFolder folder, Plan plan) throws IOException {
        this.name = name;
        this.link = link;
        this.folder = folder;
        this.plan = plan;
        dumps = plan.withDumps ? new DumpSchedule(link, folder) : null;
        began = link.now();
        feed = link.record(folder, plan.lease);
        folder.expectDataFromNow();
        watching = new State(Phase.WATCHING, Instant.now(), "Watching " + name + ".");
    }

    static Watch start(String name, Link link, Limits limits, Plan plan) throws IOException {
        ChunkFolder folder = new ChunkFolder(limits);
        try {
            Watch watch = new Watch(name, link, folder, plan);
            Thread.ofPlatform().daemon().name("contrail-watch").start(watch::run);
            Thread.ofPlatform().daemon().name("contrail-watch-copy").start(watch::copyUntilEnd);
            return watch;
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** Holds {@code chunk-N.jfr}, and thread dumps as small chunks in {@code dump-TIME.jfr}. The first chunk comes after about a second. */
    public Path folder() {
        return folder.path();
    }

    /** Returns at once. */
    public State state() {
        if (end.isDone()) {
            return end.join();
        }
        Duration silence = folder.sinceLastChunkData();
        if (!plan.renews || silence.compareTo(feed.streams() ? SILENCE : SILENCE.plus(Feed.TURN)) < 0) {
            return watching;
        }
        String message = "Nothing has come from " + name + " for " + silence.toSeconds()
                + " s. It may be frozen, in a long pause, or out of reach.";
        return new State(Phase.SILENT, Instant.now().minus(silence), message);
    }

    /** Whether there is anything to save. */
    public boolean hasData() {
        return folder.hasChunks();
    }

    /** Tells the user if starting to record drained a recording that the JVM kept in memory. Its data is then only here. */
    public Optional<String> takenOver() {
        long reach = EpochNanos.of(began) - folder.earliestNanos();
        if (reach < LEAST_TAKEN_OVER.toNanos()) {
            return Optional.empty();
        }
        return Optional.of(name
                + " had a recording in memory (disk=false), and the JVM moved its events into ours. So ours reaches back "
                + Units.duration(reach) + " further, and that recording may no longer have them.");
    }

    /** Whether the limits have cost the beginning. */
    public boolean hasDroppedData() {
        return folder.hasDroppedAny();
    }

    /** Writes what the folder holds, with its dumps, as one ordinary recording. The watch goes on. */
    public void saveTo(OutputStream out) throws IOException {
        folder.saveTo(out);
    }

    /** Ends the recording in the JVM, and waits for the rest of it. With a frozen JVM, that takes some seconds. */
    public State stop() {
        stopWanted.countDown();
        return end.join();
    }

    /** Stops, and deletes the folder. */
    @Override
    public void close() {
        stop();
        folder.close();
    }

    private void copyUntilEnd() {
        try {
            while (!end.isDone()) {
                feed.copy();
                Thread.sleep(COPY_INTERVAL);
            }
        } catch (IOException e) {
            copyFailure = e;
        } catch (RuntimeException e) {
            copyFailure = new IOException(unexpected(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        State last = new State(Phase.LOST, Instant.now(), "The watch of " + name + " failed unexpectedly.");
        try {
            String failure = failureOf(this::attend);
            String lastFailure = failureOf(feed::finish);
            last = endedBy(failure == null ? lastFailure : failure);
        } finally {
            end.complete(last);
        }
    }

    private State endedBy(@Nullable String failure) {
        return failure == null
                ? new State(Phase.STOPPED, Instant.now(), "Stopped watching " + name + ".")
                : new State(Phase.LOST, Instant.now(), failure);
    }

    private String unexpected(RuntimeException failure) {
        System.getLogger("contrail").log(System.Logger.Level.ERROR, "A watch failed", failure);
        return "The watch of " + name + " failed unexpectedly: " + Secrets.mask(failure.toString());
    }

    private @Nullable String failureOf(Cleanup step) {
        try {
            step.run();
            return null;
        } catch (IOException e) {
            return link.hasEnded() ? name + " has ended." : Failures.describe(e);
        } catch (RuntimeException e) {
            return unexpected(e);
        }
    }

    /** Renews the recording and takes dumps until the watch is to stop. */
    private void attend() throws IOException {
        Duration interval = feed.streams() ? plan.lease.dividedBy(2) : Feed.TURN;
        long renewed = System.nanoTime();
        do {
            checkHealth();
            Duration age = Duration.ofNanos(System.nanoTime() - renewed);
            try {
                if (plan.renews && age.compareTo(interval) >= 0) {
                    feed.renew();
                    renewed = System.nanoTime();
                }
                if (dumps != null) {
                    dumps.takeIfDue();
                }
            } catch (TimedCalls.NoAnswer e) {
                if (age.compareTo(plan.lease) >= 0 || stopWanted.getCount() == 0) {
                    throw e;
                }
            }
        } while (!awaitStop());
        // A wait that has not ended is in no event, so the recording closes with a dump.
        if (dumps != null) {
            dumps.takeFull();
        }
    }

    private void checkHealth() throws IOException {
        IOException failure = copyFailure;
        if (failure != null) {
            throw failure;
        }
        if (link.hasEnded()) {
            throw new IOException(name + " has ended.");
        }
    }

    private boolean awaitStop() {
        try {
            return stopWanted.await(COPY_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            return true;
        }
    }
}
