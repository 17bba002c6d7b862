package contrail.app.investigation;

import contrail.model.Recording;
import contrail.model.data.Alignment;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Secrets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of the recordings that a workspace lays over each other.
 *
 * @param kind "recording", "trace", "dumps", "gc-log", "log", "readings" or "modules"
 * @param name with the start, it tells apart several recordings in the same files
 * @param start null for one that has no date of its own
 * @param alignment set for one that has no date of its own
 */
public record StoredPart(
        String kind,
        @Nullable String name,
        @Nullable Instant start,
        List<StoredFile> files,
        @Nullable StoredAlignment alignment) {
    /** The place of a trace on the calendar. */
    public record StoredAlignment(LocalDate date, ZoneOffset zone, long offsetNanos, boolean inferred) {
        private static final long LARGEST_OFFSET_NANOS = 1_000_000_000_000_000_000L;

        public StoredAlignment {
            Required.value(date, "date");
            Required.value(zone, "zone");
            Required.time(date.atStartOfDay().toInstant(zone), "date");
            if (offsetNanos < -LARGEST_OFFSET_NANOS || offsetNanos > LARGEST_OFFSET_NANOS) {
                throw new IllegalArgumentException("\"offsetNanos\" is out of range");
            }
        }

        /** A copied file has another modification time, so an inferred date is kept only if it is inferred again. */
        Alignment restore(Alignment inferredNow) {
            Alignment saved = Alignment.given(date, zone, offsetNanos);
            boolean isSame = inferredNow.shiftNanos() == saved.shiftNanos();
            return inferred && isSame ? inferredNow : saved;
        }
    }

    public StoredPart {
        Required.value(kind, "kind");
        Required.value(files, "files");
        if (start != null) {
            Required.time(start, "start");
        }
    }

    static StoredPart of(Recording part, List<StoredFile> files, @Nullable Alignment placed) {
        String name = Secrets.mask(part.name());
        if (placed == null) {
            return new StoredPart(
                    kindOf(part), name, EpochNanos.toInstant(part.span().startNanos()), files, null);
        }
        StoredAlignment alignment =
                new StoredAlignment(placed.date(), placed.zone(), placed.offsetNanos(), placed.isInferred());
        return new StoredPart(kindOf(part), name, null, files, alignment);
    }

    /** Picks it from what was read, given where its files are now. */
    Optional<Recording> among(List<Recording> read, Set<Path> paths) {
        Comparator<Recording> sameNameFirst = Comparator.comparing(
                candidate -> !Secrets.mask(candidate.name()).equals(name));
        Comparator<Recording> sameStartFirst = Comparator.comparing(candidate -> laterBy(candidate) != 0);
        return read.stream()
                .filter(candidate -> kindOf(candidate).equals(kind))
                .filter(candidate -> (candidate.origin().undated() == null) == (alignment == null))
                .filter(candidate -> candidate.origin().files().stream()
                        .anyMatch(file -> paths.contains(file) || paths.contains(file.getParent())))
                .min(sameStartFirst
                        .thenComparing(sameNameFirst)
                        .thenComparingLong(candidate -> Math.abs(laterBy(candidate))));
    }

    /** How much later it starts than it did when it was saved. */
    long laterBy(Recording part) {
        return start == null ? 0 : part.span().startNanos() - EpochNanos.of(start);
    }

    private static String kindOf(Recording part) {
        return switch (part.origin().kind()) {
            case FLIGHT_RECORDING -> "recording";
            case TRACE_LOG -> "trace";
            case THREAD_DUMP -> "dumps";
            case GC_LOG -> "gc-log";
            case LOG -> "log";
            case READINGS -> "readings";
            case MODULES -> "modules";
        };
    }
}
