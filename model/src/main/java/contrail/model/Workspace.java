package contrail.model;

import contrail.model.data.Alignment;
import contrail.model.data.Origin;
import contrail.model.data.facts.MyCode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recordings that share one time axis: a dated recording with any dumps of its run, logs placed beside it, or both. Immutable. */
public final class Workspace {
    /** An undated log and its place on the calendar. */
    public record Log(Recording recording, Alignment alignment) {}

    /** Thread dumps of the host's run, and what is added to their times to make up for their zone. */
    public record Dumps(Recording recording, long shiftNanos) {
        /** Empty unless the first is a series of dumps, and the second a flight recording of the same run. */
        public static Optional<Dumps> beside(Recording dumps, Recording host) {
            if (dumps.origin().kind() != Origin.Kind.THREAD_DUMP
                    || host.origin().kind() != Origin.Kind.FLIGHT_RECORDING) {
                return Optional.empty();
            }
            Recording asWritten = dumps.inZone(ZoneOffset.UTC);
            OptionalLong shift = SameRun.shiftNanos(asWritten, host);
            return shift.isPresent() ? Optional.of(new Dumps(asWritten, shift.getAsLong())) : Optional.empty();
        }
    }

    private final @Nullable Recording host;
    private final List<Dumps> dumps;
    private final List<Log> logs;
    private final Recording combined;

    public Workspace(@Nullable Recording host, List<Log> logs) {
        this(host, List.of(), logs);
    }

    /** Linear in the size of the dumps and the logs. */
    public Workspace(@Nullable Recording host, List<Dumps> dumps, List<Log> logs) {
        this(host, dumps, logs, MyCode.NONE);
    }

    private Workspace(@Nullable Recording host, List<Dumps> dumps, List<Log> logs, MyCode myCode) {
        this.host = host;
        this.dumps = List.copyOf(dumps);
        this.logs = List.copyOf(logs);
        Recording all = host;
        for (Dumps series : dumps) {
            all = Overlay.of(all, series);
        }
        for (Log log : logs) {
            all = Overlay.of(all, log);
        }
        Objects.requireNonNull(all, "A workspace needs a recording");
        combined = myCode.isEmpty() ? all : all.with(myCode);
    }

    /** Returns it with the user's choice of their own code, which findings then go by. */
    public Workspace with(MyCode myCode) {
        return myCode.equals(combined.facts().one(MyCode.class, MyCode.NONE))
                ? this
                : new Workspace(host, dumps, logs, myCode);
    }

    /**
     * Sorts recordings that were opened together into workspaces. A log joins the only flight recording, or among
     * several the one that it overlaps; otherwise it stands alone. Thread dumps join a flight recording of their run.
     */
    public static List<Workspace> arrange(List<Recording> recordings) {
        List<Recording> hosts = recordings.stream()
                .filter(recording -> recording.origin().kind() == Origin.Kind.FLIGHT_RECORDING)
                .toList();
        Map<Recording, List<Log>> joined = new LinkedHashMap<>();
        Map<Recording, List<Dumps>> dumpsByHost = new HashMap<>();
        for (Recording recording : recordings) {
            Origin.Undated undated = recording.origin().undated();
            if (undated == null) {
                Recording owner = joinAsDumps(recording, hosts, dumpsByHost);
                joined.putIfAbsent(owner, new ArrayList<>());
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
                        entry.getKey().origin().undated() == null ? entry.getKey() : null,
                        dumpsByHost.getOrDefault(entry.getKey(), List.of()),
                        entry.getValue()))
                .toList();
    }

    /** Files dumps under the nearest flight recording of their run, and returns that. Any other recording is returned itself. */
    private static Recording joinAsDumps(
            Recording recording, List<Recording> hosts, Map<Recording, List<Dumps>> dumpsByHost) {
        Map<Recording, Dumps> fitting = new LinkedHashMap<>();
        hosts.forEach(host -> Dumps.beside(recording, host).ifPresent(placed -> fitting.put(host, placed)));
        Optional<Map.Entry<Recording, Dumps>> nearest = fitting.entrySet().stream()
                .min(Comparator.comparingLong(entry -> gapNanos(entry.getValue(), entry.getKey())));
        nearest.ifPresent(entry -> dumpsByHost
                .computeIfAbsent(entry.getKey(), _ -> new ArrayList<>())
                .add(entry.getValue()));
        return nearest.map(Map.Entry::getKey).orElse(recording);
    }

    private static long gapNanos(Dumps placed, Recording host) {
        long start = placed.recording().span().startNanos() + placed.shiftNanos();
        return Math.abs(start - host.span().clamp(start));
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

    public List<Dumps> dumps() {
        return dumps;
    }

    public List<Log> logs() {
        return logs;
    }

    /** Returns the same recording and dumps with other logs, or with the same ones placed otherwise. */
    public Workspace withLogs(List<Log> others) {
        return new Workspace(host, dumps, others);
    }

    /** Dumps that name no zone, and that no flight recording places, are moved to read as written in this zone. */
    public Workspace inZone(ZoneId zone) {
        Recording placed = host == null ? null : host.inZone(zone);
        return Objects.equals(placed, host) ? this : new Workspace(placed, dumps, logs);
    }

    /** Everything as one recording, which is what analyses read. */
    public Recording combined() {
        return combined;
    }

    /** Each recording by itself, with its date. */
    public List<Recording> parts() {
        if (dumps.size() + logs.size() + (host == null ? 0 : 1) == 1) {
            return List.of(combined);
        }
        List<Recording> parts = new ArrayList<>(Stream.ofNullable(host).toList());
        dumps.forEach(series -> parts.add(Overlay.of(null, series)));
        logs.forEach(log -> parts.add(Overlay.of(null, log)));
        return List.copyOf(parts);
    }

    /** The recordings as they were read, before any was moved in time. */
    public List<Recording> asRead() {
        List<Recording> parts = new ArrayList<>(Stream.ofNullable(host).toList());
        dumps.forEach(series -> parts.add(series.recording()));
        logs.forEach(log -> parts.add(log.recording()));
        return parts;
    }
}
