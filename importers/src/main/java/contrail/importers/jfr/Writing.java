package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.model.Cancellation;
import contrail.model.data.EpochNanos;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Tells a chunk that its JVM is still writing from one that was left unfinished. */
final class Writing {
    /** A JVM flushes about once a second. A file that stays the same for this long after a change is not being written. */
    private static final Duration SILENCE = Duration.ofMillis(2500);
    /** A chunk whose last flush is older than this is not watched, however new its file is. */
    private static final Duration STALE = Duration.ofSeconds(10);

    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private Writing() {}

    /** Whether the chunk's file is seen to grow. If it was flushed a moment ago, this waits for the next flush. */
    static boolean goesOn(Chunk chunk) {
        Input input = chunk.input();
        boolean isLastInFile = chunk.offset() + chunk.length() == input.size();
        if (chunk.isWhole() || chunk.legacy() || !isLastInFile) {
            return false;
        }
        Instant now = Instant.now();
        boolean isFresh = !chunk.header().isFinished()
                && Duration.between(EpochNanos.toInstant(chunk.endNanos()), now)
                                .abs()
                                .compareTo(STALE)
                        < 0;
        Instant lastChange = input.modified().isAfter(now) ? now : input.modified();
        while (!hasGrown(input) && isFresh && Instant.now().isBefore(lastChange.plus(SILENCE))) {
            Cancellation.check();
            LockSupport.parkNanos(LOOK_NANOS);
        }
        return hasGrown(input);
    }

    private static boolean hasGrown(Input input) {
        return input.content().toFile().length() > input.size();
    }
}
