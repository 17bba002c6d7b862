package contrail.importers.gc;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.meaning.CollectionTable;
import contrail.importers.meaning.LogRecording;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.table.Column;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** HotSpot's GC log of JDK 8 and before. A record is a pair of brackets, which may run over many lines and hold the output of other threads. Only its outermost level is read. */
final class LegacyLog implements GcLogFormat.Reader {
    private static final String NUMBER = "\\d{1,12}(?:[.,]\\d{1,9})?";
    static final Pattern STOPPED = Pattern.compile("Total time for which application threads were stopped: (" + NUMBER
            + ") seconds(?:, Stopping threads took: (" + NUMBER + "))?");

    private static final Pattern RECORD =
            Pattern.compile("\\[(?:Full GC|GC)(?! concurrent-| Worker| ref-proc| Ext| Root)(?=[ \\d(-]|$)");
    private static final Pattern STAMPS = Pattern.compile(
            "(?:(\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12}[+-]\\d{4}): ?)?(?:(\\d{1,9}[.,]\\d{3}): ?)?(?:#\\d+: )?$");
    private static final Pattern SIZES = Pattern.compile("(" + NUMBER + ")([BKMG])(?:\\(" + NUMBER + "[BKMG]\\))?->("
            + NUMBER + ")([BKMG])\\((" + NUMBER + ")([BKMG])\\)");
    private static final Pattern LENGTH = Pattern.compile("(" + NUMBER + ") secs");
    private static final Pattern CAUSE =
            Pattern.compile("\\((?!young|mixed|partial|initial-mark|to-space|\\d)([^()]+(?:\\(\\))?)\\)");
    private static final Pattern CPU = Pattern.compile("\\[Times: user=(" + NUMBER + ") sys=(" + NUMBER + ")");
    private static final Pattern OLD_PART = Pattern.compile("\\[(?:CMS(?![- ])|CMS \\(|Tenured)");
    private static final Pattern MAX_HEAP = Pattern.compile("-XX:MaxHeapSize=(\\d{1,18})");
    private static final int LONGEST_RECORD = 1000;

    private final GcRuns runs;
    private final StringBuilder outermost = new StringBuilder();
    private GcRuns.@Nullable Time began;
    private int depth;
    private boolean collectsOld;
    private boolean beginsCycle;
    private long cycle;
    private CollectionTable.@Nullable Entry last;

    LegacyLog(GcRuns runs) {
        this.runs = runs;
    }

    static boolean isSign(String line) {
        return (line.contains("GC") && RECORD.matcher(line).find() && (line.contains(": [") || line.contains(" secs]")))
                || line.startsWith("CommandLine flags: -XX:");
    }

    @Override
    public boolean line(String line) {
        int from = 0;
        Matcher record = RECORD.matcher(line);
        // A record that never closed gives way to one that starts its line.
        if (line.contains("GC") && record.find() && (depth == 0 || line.lastIndexOf('[', record.start() - 1) < 0)) {
            from = record.start();
            began = time(line.substring(0, from));
            depth = 0;
            outermost.setLength(0);
            collectsOld = false;
            beginsCycle = false;
        } else if (depth == 0) {
            return besideRecords(line);
        }
        collectsOld |= (line.contains("[CMS") || line.contains("[Tenured"))
                && OLD_PART.matcher(line).find();
        beginsCycle |= line.contains("CMS-initial-mark") || line.contains("CMS-remark");
        for (int at = from; at < line.length(); at++) {
            char c = line.charAt(at);
            if (c == '[' && !line.startsWith("0x", at + 1)) {
                depth++;
            } else if (c == ']' && --depth == 0) {
                endRecord();
                besideRecords(line.substring(at));
                break;
            } else if (depth == 1 && outermost.length() < LONGEST_RECORD) {
                outermost.append(c);
            }
        }
        return true;
    }

    private void endRecord() {
        String text = outermost.toString();
        Matcher length = LENGTH.matcher(text);
        if (began == null || !length.find(Math.max(0, text.lastIndexOf(", ")))) {
            last = null;
            return;
        }
        GcRun run = runs.at(began);
        boolean isOfCycle = beginsCycle || text.startsWith("GC remark") || text.startsWith("GC cleanup");
        boolean isLastOfCycle = text.startsWith("GC cleanup") || (beginsCycle && cycle != 0);
        cycle = isOfCycle && cycle == 0 ? run.nextNumber() : cycle;
        CollectionTable.Entry entry = run.collection(isOfCycle ? cycle : run.nextNumber());
        cycle = isLastOfCycle ? 0 : cycle;
        Matcher cause = CAUSE.matcher(text);
        entry.cause = cause.find() && !isOfCycle ? cause.group(1) : null;
        if (isOfCycle) {
            entry.extent = beginsCycle ? Extent.CONCURRENT : Extent.MARKING;
        } else if (text.startsWith("Full") || collectsOld) {
            entry.extent = Extent.FULL;
        } else {
            entry.extent = text.contains("(mixed)") || text.contains("(partial)") ? Extent.MIXED : Extent.YOUNG;
        }
        entry.name = entry.extent == Extent.FULL ? "Full GC" : "GC";
        sizes(text, entry);
        long nanos = Math.round(LogRecording.decimal(length.group(1)) * 1e9);
        run.pause(
                entry,
                began.nanos() + nanos,
                nanos,
                entry.name + ", " + requireNonNullElse(entry.cause, entry.extent.label()));
        last = entry;
    }

    /** G1 gives the sizes after its record, and every collector the CPU time. */
    private boolean besideRecords(String line) {
        int times = line.indexOf("[Times: ");
        int heap = line.indexOf(" Heap: ");
        if (last != null && heap >= 0) {
            last.beforeBytes = Column.ABSENT;
            sizes(line.substring(heap), last);
        }
        if (last != null && times >= 0 && !line.contains("CMS-concurrent")) {
            Matcher cpu = CPU.matcher(line);
            if (cpu.find(times)) {
                last.cpuNanos = Math.max(0, last.cpuNanos)
                        + Math.round((LogRecording.decimal(cpu.group(1)) + LogRecording.decimal(cpu.group(2))) * 1e9);
            }
            last = null;
        }
        int stop = line.indexOf("Total time for which");
        if (stop >= 0) {
            Matcher stopped = STOPPED.matcher(line);
            if (stopped.find(stop) && time(line.substring(0, stop)) instanceof GcRuns.Time time) {
                stopped(stopped, runs.at(time), time.nanos());
            }
        } else if (line.startsWith("CommandLine flags: ")) {
            runs.describe(null, line.substring("CommandLine flags: ".length()).strip());
            MAX_HEAP.matcher(line).results().forEach(size -> runs.limitHeap(Long.parseLong(size.group(1))));
        } else if (line.contains(" VM (") && line.contains(" JRE (")) {
            runs.describe(line.replaceFirst(", built on .*", ""), null);
        }
        return stop >= 0 || line.startsWith(" ") || line.contains(": [");
    }

    static void stopped(Matcher stopped, GcRun run, long endNanos) {
        long reach = stopped.group(2) == null ? 0 : Math.round(LogRecording.decimal(stopped.group(2)) * 1e9);
        run.safepoint(endNanos, Math.round(LogRecording.decimal(stopped.group(1)) * 1e9), reach, "not named");
    }

    private static void sizes(String text, CollectionTable.Entry entry) {
        Matcher sizes = SIZES.matcher(text);
        int arrow = text.indexOf("->");
        if (arrow > 0 && sizes.find(Math.max(0, text.lastIndexOf(' ', arrow)))) {
            entry.sized(
                    LogRecording.bytes(sizes.group(1), sizes.group(2)),
                    LogRecording.bytes(sizes.group(3), sizes.group(4)),
                    LogRecording.bytes(sizes.group(5), sizes.group(6)));
        }
    }

    private static GcRuns.@Nullable Time time(String before) {
        Matcher stamps = STAMPS.matcher(before);
        if (!(stamps.matches() || stamps.find(Math.max(0, before.length() - 60)))
                || (stamps.group(1) == null && stamps.group(2) == null)) {
            return null;
        }
        long uptime = stamps.group(2) == null ? Column.ABSENT : Math.round(LogRecording.decimal(stamps.group(2)) * 1e9);
        long date = stamps.group(1) == null ? Column.ABSENT : DumpTimes.parse(stamps.group(1));
        return date == Column.ABSENT && uptime == Column.ABSENT ? null : new GcRuns.Time(date, uptime, true);
    }
}
