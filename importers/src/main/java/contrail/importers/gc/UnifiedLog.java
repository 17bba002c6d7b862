package contrail.importers.gc;

import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.meaning.CollectionTable;
import contrail.importers.meaning.LogRecording;
import contrail.model.data.facts.CollectionPhases;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.table.Column;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** HotSpot's GC log from JDK 9 on, with any decorations that give a time. A line is written when what it tells of ends. */
final class UnifiedLog implements GcLogFormat.Reader {
    private static final String NUMBER = "\\d{1,12}(?:[.,]\\d{1,9})?";
    private static final Pattern SIZES = Pattern.compile(
            " (\\d{1,12})([KMG])(?:\\(\\d+%\\))?->(\\d{1,12})([KMG])\\((?:(\\d{1,12})([KMG])|\\d+%)\\)");
    private static final Pattern LENGTH = Pattern.compile(" (" + NUMBER + ")(m?s)$");
    private static final Pattern CAUSE = Pattern.compile(
            "\\((?!Normal|Mixed|Concurrent (?:Start|End)|Prepare Mixed|Evacuation Failure|Young\\)|Old\\)|Global\\))([^()]+(?:\\(\\))?)\\)");
    private static final Pattern CPU = Pattern.compile("User=(" + NUMBER + ")s Sys=(" + NUMBER + ")s");
    private static final Pattern METASPACE = Pattern.compile("Metaspace: (?:[^>]*>)?(\\d{1,12})([KM])");
    private static final Pattern LIMIT =
            Pattern.compile("(?:(?:Heap )?Max Capacity: |Heap address: \\S+ size: )(\\d{1,12}) ?([KMG])");
    private static final Pattern SAFEPOINT =
            Pattern.compile("Safepoint \"(\\w+)\".*Reaching safepoint: (\\d{1,18}) ns.*Total: (\\d{1,18}) ns");
    private static final Pattern STALL = Pattern.compile("Allocation Stall \\((.*)\\) (" + NUMBER + ")ms");
    private static final Pattern SIGN = Pattern.compile(
            "\\] (?:GC\\(\\d+\\) |Using (?:G1|Serial|Parallel|Shenandoah|The Z|Concurrent Mark)|Safepoint \")");
    private static final List<String> OTHER_LINES = List.of(
            "Using ",
            "Safepoint \"",
            "Total time for which",
            "Allocation Stall (",
            "Heap Max",
            "Max Cap",
            "Heap address",
            "Version: ",
            "Trigger");

    private final GcRuns runs;
    private @Nullable String trigger;

    private String lastSecond = "";
    private long lastSecondNanos;

    UnifiedLog(GcRuns runs) {
        this.runs = runs;
    }

    static boolean isSign(String line) {
        boolean mayBe = line.contains("] GC(") || line.contains("] Using ") || line.contains("] Safepoint ");
        return mayBe && SIGN.matcher(line).find();
    }

    @Override
    public boolean line(String line) {
        int close = line.indexOf("] ");
        // A collector's prefix may have brackets too.
        while (close > 0 && !isMessage(line, close + 2) && line.indexOf("] ", close + 1) > 0 && close < 200) {
            close = line.indexOf("] ", close + 1);
        }
        if (close < 0 || !isMessage(line, close + 2)) {
            return line.startsWith("[") && line.contains("][");
        }
        int from = close + 2;
        long id = -1;
        if (line.startsWith("GC(", from)) {
            int end = line.indexOf(") ", from);
            id = end < 0 ? -1 : number(line, from + 3, end);
            from = end + 2 + (line.startsWith(": ", end + 3) ? 3 : 0);
            if (id < 0 || !mayTell(line, from)) {
                return true;
            }
        }
        if (time(line, close) instanceof GcRuns.Time time) {
            if (id < 0) {
                other(line.substring(from), time);
            } else {
                ofCollection(line.substring(from), id, time);
            }
        }
        return true;
    }

    private static boolean isMessage(String line, int at) {
        if (line.startsWith("GC(", at)) {
            return true;
        }
        for (String start : OTHER_LINES) {
            if (line.startsWith(start, at)) {
                return true;
            }
        }
        return false;
    }

    /** Most lines of a detailed log say nothing that is read, and are passed over at this. */
    private static boolean mayTell(String line, int at) {
        return line.startsWith("Pause", at)
                || line.startsWith("Concurrent", at)
                || line.startsWith("User=", at)
                || line.startsWith("Metaspace:", at)
                || line.startsWith("Garbage Collection", at)
                || line.startsWith("or Collection", at + 3);
    }

    private void ofCollection(String message, long id, GcRuns.Time time) {
        GcRun run = runs.at(time);
        CollectionTable.Entry entry = run.collection(id);

        if (message.charAt(0) == 'U' || message.startsWith("Metaspace")) {
            figures(message, entry, run, time.nanos());
            return;
        }
        Matcher length = LENGTH.matcher(message).region(Math.max(0, message.lastIndexOf(' ')), message.length());
        long nanos = -1;
        if (length.matches()) {
            double unit = length.group(2).equals("s") ? 1e9 : 1e6;
            nanos = Math.round(LogRecording.decimal(length.group(1)) * unit);
        }
        String name = nanos < 0 ? message : message.substring(0, length.start());
        int arrow = name.indexOf("->");
        Matcher sizes = SIZES.matcher(name);
        if (arrow > 0 && sizes.find(Math.max(0, name.lastIndexOf(' ', arrow)))) {
            long committed =
                    sizes.group(5) == null ? Column.ABSENT : LogRecording.bytes(sizes.group(5), sizes.group(6));
            entry.sized(
                    LogRecording.bytes(sizes.group(1), sizes.group(2)),
                    LogRecording.bytes(sizes.group(3), sizes.group(4)),
                    committed);
            name = name.substring(0, sizes.start());
        }
        boolean isPause = name.startsWith("Pause");
        if (nanos >= 0 || !isPause) {
            entry.covers(time.nanos() - Math.max(0, nanos), time.nanos());
            classify(name, entry);
        }
        if (nanos >= 0 && isPause) {
            run.pause(entry, time.nanos(), nanos, name);
        }
        if (nanos >= 0 && !name.endsWith("Cycle") && !name.contains(" Collection")) {
            run.phase(
                    isPause ? CollectionPhases.Kind.PAUSE : CollectionPhases.Kind.CONCURRENT,
                    id,
                    time.nanos(),
                    nanos,
                    name);
        }
    }

    /** A collection is named by its most telling line. A phase alone shows only that it was concurrent. */
    private void classify(String name, CollectionTable.Entry entry) {
        Extent extent;
        if (name.startsWith("Pause Full")) {
            extent = Extent.FULL;
        } else if (name.startsWith("Pause Mixed") || name.contains("(Mixed)")) {
            extent = Extent.MIXED;
        } else if (name.startsWith("Pause Young")
                || name.startsWith("Pause Initial Mark (")
                || name.startsWith("Minor")) {
            extent = Extent.YOUNG;
        } else if (name.startsWith("Concurrent") && name.endsWith("Cycle")) {
            extent = Extent.MARKING;
        } else if (name.startsWith("Major") || name.startsWith("Garbage Collection")) {
            extent = Extent.CONCURRENT;
        } else {
            if (entry.name.isEmpty()) {
                entry.name = "Concurrent cycle";
                entry.cause = trigger;
                entry.extent = name.startsWith("Pause Remark") ? Extent.MARKING : Extent.CONCURRENT;
            }
            if (name.contains("(Young)") || name.contains("(Old)")) {
                entry.extent = name.contains("(Young)") ? Extent.YOUNG : Extent.MARKING;
            }
            return;
        }
        Matcher cause = CAUSE.matcher(name);
        entry.extent = extent;
        entry.cause = cause.find() ? cause.group(1) : entry.cause;
        entry.name = name.indexOf('(') < 0
                ? name
                : name.substring(0, name.indexOf('(')).strip();
    }

    private static void figures(String message, CollectionTable.Entry entry, GcRun run, long nanos) {
        Matcher cpu = CPU.matcher(message);
        if (cpu.lookingAt()) {
            entry.cpuNanos = Math.max(0, entry.cpuNanos)
                    + Math.round((LogRecording.decimal(cpu.group(1)) + LogRecording.decimal(cpu.group(2))) * 1e9);
            return;
        }
        Matcher metaspace = METASPACE.matcher(message);
        if (metaspace.lookingAt()) {
            run.recording.memory.add(
                    MemoryReadings.Kind.METASPACE, nanos, LogRecording.bytes(metaspace.group(1), metaspace.group(2)));
        }
    }

    private void other(String message, GcRuns.Time time) {
        Matcher match = SAFEPOINT.matcher(message);
        if (match.lookingAt()) {
            runs.at(time)
                    .safepoint(
                            time.nanos(),
                            Long.parseLong(match.group(3)),
                            Long.parseLong(match.group(2)),
                            match.group(1));
        } else if (match.usePattern(LegacyLog.STOPPED).lookingAt()) {
            LegacyLog.stopped(match, runs.at(time), time.nanos());
        } else if (match.usePattern(STALL).lookingAt()) {
            runs.at(time)
                    .allocationStall(
                            time.nanos(), Math.round(LogRecording.decimal(match.group(2)) * 1e6), match.group(1));
        } else if (match.usePattern(LIMIT).lookingAt()) {
            runs.limitHeap(LogRecording.bytes(match.group(1), match.group(2)));
        } else if (message.startsWith("Trigger")) {
            trigger = message.substring(message.indexOf(':') + 1)
                    .replaceFirst("(\\.| \\().*", "")
                    .strip();
        } else if (message.startsWith("Version: ")) {
            runs.describe("HotSpot " + message.substring("Version: ".length()), null);
        } else if (isSign("] " + message)) {
            runs.restart();
            runs.at(time).recording.details.put(JvmDetails.Detail.COLLECTOR, message.substring("Using ".length()));
        }
    }

    /** Reads the decorations that end at this bracket. Null if none of them is a time. */
    private GcRuns.@Nullable Time time(String line, int close) {
        long date = Column.ABSENT;
        long uptime = Column.ABSENT;
        for (int end = close; end > 0 && line.charAt(end) == ']'; ) {
            int start = line.lastIndexOf('[', end) + 1;
            if (start > 0 && Character.isDigit(line.charAt(start))) {
                String text = line.substring(start, end).stripTrailing();
                if (text.length() > 23 && text.charAt(10) == 'T') {
                    date = date(text);
                } else if (text.endsWith("ms") && text.length() > 14) {
                    date = number(text, 0, text.length() - 2) * 1_000_000;
                } else if (text.endsWith("s")) {
                    uptime = uptime == Column.ABSENT || !text.endsWith("ns") ? uptime(text) : uptime;
                }
            }
            end = start - 2;
        }
        date = date < 0 ? Column.ABSENT : date;
        uptime = uptime < 0 ? Column.ABSENT : uptime;
        return date == Column.ABSENT && uptime == Column.ABSENT ? null : new GcRuns.Time(date, uptime, true);
    }

    /** Many lines share their second, so only the milliseconds are read anew. */
    private long date(String text) {
        if (!text.regionMatches(0, lastSecond, 0, 19) || !text.regionMatches(23, lastSecond, 23, text.length() - 23)) {
            lastSecond = text;
            lastSecondNanos = DumpTimes.parse(text.substring(0, 19) + text.substring(23));
        }
        return lastSecondNanos < 0 ? Column.ABSENT : lastSecondNanos + number(text, 20, 23) * 1_000_000;
    }

    private static long uptime(String text) {
        if (text.endsWith("ms") || text.endsWith("ns")) {
            return number(text, 0, text.length() - 2) * (text.endsWith("ms") ? 1_000_000 : 1);
        }
        int point = text.length() - 5;
        return point < 1 || point > 9
                ? -1
                : number(text, 0, point) * 1_000_000_000 + number(text, point + 1, point + 4) * 1_000_000;
    }

    /** Negative if it is none. */
    private static long number(String text, int from, int to) {
        if (to <= from || to - from > 18) {
            return Integer.MIN_VALUE;
        }
        for (int at = from; at < to; at++) {
            if (text.charAt(at) < '0' || text.charAt(at) > '9') {
                return Integer.MIN_VALUE;
            }
        }
        return Long.parseLong(text, from, to, 10);
    }
}
