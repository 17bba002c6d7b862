package contrail.model;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recordings that share one time axis: a dated recording, logs placed beside it, or both. Immutable. */
public final class Workspace {
    /** An undated log and its place on the calendar. */
    public record Log(Recording recording, Alignment alignment) {}

    private final @Nullable Recording host;
    private final List<Log> logs;
    private final Recording combined;

    /** Linear in the size of the logs. */
    public Workspace(@Nullable Recording host, List<Log> logs) {
        this.host = host;
        this.logs = List.copyOf(logs);
        Recording all = host;
        for (Log log : logs) {
            all = Overlay.of(all, log);
        }
        combined = Objects.requireNonNull(all, "A workspace needs a recording");
    }

    /**
     * Sorts recordings that were opened together into workspaces. A log joins the only flight recording, or among
     * several the one that it overlaps; otherwise it stands alone.
     */
    public static List<Workspace> arrange(List<Recording> recordings) {
        List<Recording> hosts = recordings.stream()
                .filter(recording -> recording.origin().kind() == Origin.Kind.FLIGHT_RECORDING)
                .toList();
        Map<Recording, List<Log>> joined = new LinkedHashMap<>();
        for (Recording recording : recordings) {
            Origin.Undated undated = recording.origin().undated();
            if (undated == null) {
                joined.putIfAbsent(recording, new ArrayList<>());
                continue;
            }
            Optional<Recording> host = hostOf(recording, undated.zone(), hosts);
            Alignment alignment = host.map(dated -> Alignment.beside(recording, dated, undated.zone()))
                    .orElseGet(() -> Alignment.alone(recording, undated, undated.zone()));
            joined.computeIfAbsent(host.orElse(recording), _ -> new ArrayList<>())
                    .add(new Log(recording, alignment));
        }
        return joined.entrySet().stream()
                .map(entry -> new Workspace(
                        entry.getKey().origin().undated() == null ? entry.getKey() : null, entry.getValue()))
                .toList();
    }

    private static Optional<Recording> hostOf(Recording log, ZoneOffset zone, List<Recording> hosts) {
        if (log.origin().kind() != Origin.Kind.TRACE_LOG) {
            return Optional.empty();
        }
        if (hosts.size() == 1) {
            return Optional.of(hosts.getFirst());
        }
        return hosts.stream()
                .filter(host -> Alignment.beside(log, host, zone).gapNanos(log, host) == 0)
                .findFirst();
    }

    public @Nullable Recording host() {
        return host;
    }

    public List<Log> logs() {
        return logs;
    }

    /** Everything as one recording, which is what analyses read. */
    public Recording combined() {
        return combined;
    }

    /** Each recording by itself, with its date. */
    public List<Recording> parts() {
        if (logs.size() + (host == null ? 0 : 1) == 1) {
            return List.of(combined);
        }
        return Stream.concat(Stream.ofNullable(host), logs.stream().map(log -> Overlay.of(null, log)))
                .toList();
    }
}
