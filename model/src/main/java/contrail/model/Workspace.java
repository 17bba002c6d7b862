package contrail.model;

import static java.util.Objects.requireNonNull;

import contrail.model.data.Alignment;
import contrail.model.data.Origin;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.LoggedLines;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.OtherJvms;
import contrail.model.data.facts.ReportedThread;
import contrail.model.data.facts.ThreadLoad;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recordings that share one time axis: a dated recording with the dumps and logs of its run, traces placed beside it, or both. Immutable. */
public final class Workspace {
    /** An undated log and its place on the calendar. */
    public record Log(Recording recording, Alignment alignment) {}

    /** Dumps, a log or readings of the host's run, and what is added to their times to put them on its clock. */
    public record Part(Recording recording, long shiftNanos) {
        /** Empty unless the first can be of the second's run, and the second shows more of it. */
        public static Optional<Part> beside(Recording part, Recording host) {
            Recording asWritten = part.inZone(ZoneOffset.UTC);
            return SameRun.fit(asWritten, host).map(fit -> new Part(asWritten, fit.shiftNanos()));
        }
    }

    private final @Nullable Recording host;
    private final List<Part> others;
    private final List<Log> logs;
    private final Recording combined;

    public Workspace(@Nullable Recording host, List<Log> logs) {
        this(host, List.of(), logs);
    }

    /** Linear in the size of the dumps and the logs. */
    public Workspace(@Nullable Recording host, List<Part> others, List<Log> logs) {
        this(host, others, logs, MyCode.NONE, OtherJvms.NONE);
    }

    private Workspace(@Nullable Recording host, List<Part> others, List<Log> logs, MyCode myCode, OtherJvms jvms) {
        this.host = host;
        this.others = List.copyOf(others);
        this.logs = List.copyOf(logs);
        Recording all = host;
        for (Part part : others) {
            all = Overlay.of(all, part);
        }
        for (Log log : logs) {
            all = Overlay.of(all, log);
        }
        Objects.requireNonNull(all, "A workspace needs a recording");
        all = jvms.isEmpty() ? all : all.named(jvms.ownName()).with(jvms);
        combined = myCode.isEmpty() ? all : all.with(myCode);
    }

    /** Returns it with the user's choice of their own code, which findings then go by. */
    public Workspace with(MyCode myCode) {
        return myCode.equals(myCode()) ? this : new Workspace(host, others, logs, myCode, otherJvms());
    }

    /** Sorts recordings that were opened together into workspaces. A trace joins the only flight recording, or among several the one that it overlaps. Anything else joins what shows more of its run. The rest stand alone. */
    public static List<Workspace> arrange(List<Recording> recordings) {
        List<Recording> flights = recordings.stream()
                .filter(recording -> recording.origin().kind() == Origin.Kind.FLIGHT_RECORDING)
                .toList();
        Map<Recording, List<Log>> traces = new LinkedHashMap<>();
        Map<Recording, List<Part>> parts = new LinkedHashMap<>();
        for (Recording recording : recordings.stream()
                .sorted(Comparator.comparing(one -> one.origin().kind()))
                .toList()) {
            if (recording.origin().undated() instanceof Origin.Undated undated) {
                Optional<Recording> host = hostOf(recording, undated.zone(), flights);
                Alignment alignment = host.map(dated -> Alignment.beside(recording, dated, undated.zone()))
                        .orElseGet(() -> Alignment.alone(recording, undated, undated.zone()));
                traces.computeIfAbsent(host.orElse(recording), _ -> new ArrayList<>())
                        .add(new Log(recording, alignment));
                continue;
            }
            List<Recording> hosts = SameRun.hostsOf(recording.inZone(ZoneOffset.UTC), parts.keySet());
            hosts.forEach(host -> Part.beside(recording, host).ifPresent(requireNonNull(parts.get(host))::add));
            if (hosts.isEmpty()) {
                parts.put(recording, new ArrayList<>());
            }
        }
        // One run of top lists every JVM of the machine. The idle ones that nothing else came for are of no interest.
        Set<String> joined = parts.values().stream()
                .flatMap(List::stream)
                .map(part -> part.recording.origin().place())
                .collect(Collectors.toSet());
        parts.keySet()
                .removeIf(one -> one.origin().kind() == Origin.Kind.READINGS
                        && joined.contains(one.origin().place())
                        && isIdle(one));
        // A wrapper such as Tanuki's gives each line of a dump a level, which does not make the file a log as well.
        parts.keySet()
                .removeIf(one -> isCalmLog(one)
                        && recordings.stream()
                                .anyMatch(other -> other.origin().kind() != Origin.Kind.LOG
                                        && other.origin()
                                                .place()
                                                .startsWith(one.origin().place())));
        return recordings.stream()
                .filter(one -> parts.containsKey(one) || traces.containsKey(one))
                .map(one -> new Workspace(
                        parts.containsKey(one) ? one : null,
                        parts.getOrDefault(one, List.of()),
                        traces.getOrDefault(one, List.of())))
                .toList();
    }

    private static boolean isCalmLog(Recording recording) {
        Facts facts = recording.facts();
        return recording.origin().kind() == Origin.Kind.LOG
                && facts.all(LoggedLines.class).stream().noneMatch(LoggedLines::areTrouble)
                && facts.all(JvmFailure.class).isEmpty()
                && facts.all(ReportedThread.class).isEmpty();
    }

    private static boolean isIdle(Recording recording) {
        ThreadLoad load = recording.facts().threadLoad();
        return IntStream.range(0, load.table().size())
                .allMatch(row -> load.cores().getDouble(row) < 0.5);
    }

    /** Tells each workspace of the other JVMs that ran at its time, and gives those short names. */
    public static List<Workspace> linked(List<Workspace> workspaces) {
        List<OtherJvms> links =
                OtherJvms.among(workspaces.stream().map(Workspace::combined).toList(), Recording::named);
        return IntStream.range(0, workspaces.size())
                .mapToObj(i -> workspaces.get(i).with(links.get(i)))
                .toList();
    }

    public Workspace with(OtherJvms jvms) {
        return jvms.equals(otherJvms()) ? this : new Workspace(host, others, logs, myCode(), jvms);
    }

    private OtherJvms otherJvms() {
        return OtherJvms.of(combined.facts());
    }

    private MyCode myCode() {
        return combined.facts().one(MyCode.class, MyCode.NONE);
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

    public List<Part> others() {
        return others;
    }

    public List<Log> logs() {
        return logs;
    }

    /** Returns the same recording and dumps with other logs, or with the same ones placed otherwise. */
    public Workspace withLogs(List<Log> placed) {
        return new Workspace(host, others, placed);
    }

    /** Dumps that name no zone, and that no flight recording places, are moved to read as written in this zone. */
    public Workspace inZone(ZoneId zone) {
        if (host == null || host.inZone(zone).equals(host)) {
            return this;
        }
        Recording placed = host.inZone(zone);
        long shift = placed.span().startNanos() - host.span().startNanos();
        return new Workspace(
                placed,
                others.stream()
                        .map(part -> new Part(part.recording, part.shiftNanos + shift))
                        .toList(),
                logs);
    }

    /** Everything as one recording, which is what analyses read. */
    public Recording combined() {
        return combined;
    }

    /** Each recording by itself, with its date. */
    public List<Recording> parts() {
        if (others.size() + logs.size() + (host == null ? 0 : 1) == 1) {
            return List.of(combined);
        }
        List<Recording> parts = new ArrayList<>(Stream.ofNullable(host).toList());
        others.forEach(part -> parts.add(Overlay.of(null, part)));
        logs.forEach(log -> parts.add(Overlay.of(null, log)));
        return List.copyOf(parts);
    }

    /** The recordings as they were read, before any was moved in time. */
    public List<Recording> asRead() {
        List<Recording> parts = new ArrayList<>(Stream.ofNullable(host).toList());
        others.forEach(part -> parts.add(part.recording()));
        logs.forEach(log -> parts.add(log.recording()));
        return parts;
    }
}
