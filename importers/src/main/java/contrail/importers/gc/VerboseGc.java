package contrail.importers.gc;

import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.meaning.CollectionTable;
import contrail.importers.meaning.LogRecording;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.Column;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenJ9's verbose GC log. It is XML with a tag on each line, but it is nearly always cut, rotated or mixed with other output, which no XML parser accepts. So it is read by lines. */
final class VerboseGc implements GcLogFormat.Reader {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,13}(?:[.,]\\d+)?");
    private final GcRuns runs;
    private CollectionTable.@Nullable Entry entry;
    private boolean hasEnded;
    private @Nullable String cause;
    private String pauseName = "";
    private long initialisedNanos = Column.ABSENT;
    private long lastId = -1;

    VerboseGc(GcRuns runs) {
        this.runs = runs;
    }

    static boolean isSign(String line) {
        return line.contains("<verbosegc ") || line.contains("<exclusive-start id=") || line.contains("<gc-start id=");
    }

    @Override
    public boolean line(String line) {
        int open = line.indexOf('<');
        int space = line.indexOf(' ', open);
        if (open < 0 || space < 0) {
            return open >= 0;
        }
        switch (line.substring(open + 1, space)) {
            case "initialized" -> {
                initialisedNanos = time(line) instanceof GcRuns.Time time ? time.nanos() : Column.ABSENT;
                runs.describe("OpenJ9", null);
            }
            case "attribute" -> limit(line);
            case "exclusive-start" -> beginPause(line);
            case "af-start" -> cause = "Allocation Failure";
            case "sys-start" ->
                cause = attribute(line, "reason").equals("explicit")
                        ? "System.gc()"
                        : "System GC: " + attribute(line, "reason");
            case "allocation-taxation" -> cause = "Allocation Taxation";
            case "concurrent-global-final", "concurrent-collection-start" -> cause = "Concurrent Mark";
            case "gc-start" -> beginCollection(line);
            case "gc-end" -> endCollection(line);
            case "mem-info" -> size(line);
            case "exclusive-end" -> endPause(line);
            default -> {
                // The other tags are details of a collection.
            }
        }
        return true;
    }

    private void limit(String line) {
        String value = attribute(line, "value");
        if (attribute(line, "name").equals("maxHeapSize") && value.matches("0x\\p{XDigit}{1,15}")) {
            runs.limitHeap(Long.decode(value));
        }
    }

    /** The ids count up through a run, also across its rotated files. */
    private void beginPause(String line) {
        long id = Math.round(number(line, "id"));
        if (id <= lastId || (initialisedNanos != Column.ABSENT && id < 10)) {
            runs.restart();
        }
        if (time(line) instanceof GcRuns.Time time && initialisedNanos != Column.ABSENT && id < 10) {
            GcRun run = runs.at(time);
            run.startNanos = initialisedNanos;
            run.recording.covers(initialisedNanos);
        }
        initialisedNanos = Column.ABSENT;
        lastId = id;
        cause = null;
        pauseName = "exclusive access";
    }

    private void beginCollection(String line) {
        entry = null;
        if (time(line) instanceof GcRuns.Time time) {
            GcRun run = runs.at(time);
            entry = run.collection(run.nextNumber());
            entry.covers(time.nanos(), time.nanos());
            entry.cause = cause;
            hasEnded = false;
        }
    }

    private void endCollection(String line) {
        long nanos = Math.round(number(line, "durationms") * 1e6);
        if (entry == null) {
            return;
        }
        entry.name = attribute(line, "type");
        entry.extent = switch (entry.name) {
            case "scavenge" -> Extent.YOUNG;
            case "partial gc" -> Extent.MIXED;
            case "global mark phase" -> Extent.MARKING;
            default -> "Concurrent Mark".equals(cause) ? Extent.CONCURRENT : Extent.FULL;
        };
        entry.covers(entry.startNanos, entry.startNanos + nanos);
        entry.paused(nanos);
        entry.cpuNanos = line.contains("usertimems")
                ? Math.round((number(line, "usertimems") + number(line, "systemtimems")) * 1e6)
                : Column.ABSENT;
        pauseName = entry.name + (cause == null ? "" : ", " + cause);
        hasEnded = true;
    }

    private void size(String line) {
        long total = Math.round(number(line, "total"));
        long used = total - Math.round(number(line, "free"));
        if (entry != null && total > 0 && hasEnded && entry.afterBytes == Column.ABSENT) {
            entry.sized(entry.beforeBytes, used, total);
        } else if (entry != null && total > 0 && !hasEnded) {
            entry.beforeBytes = used;
        }
    }

    private void endPause(String line) {
        long nanos = Math.round(number(line, "durationms") * 1e6);
        if (time(line) instanceof GcRuns.Time time) {
            runs.at(time).collections.pause(Pauses.Kind.GC, time.nanos() - nanos, time.nanos(), pauseName);
        }
        if (entry != null && hasEnded) {
            // A concurrent scavenge lasts longer than the pause that ends it.
            entry.pauseNanos = Math.min(entry.pauseNanos, nanos);
            entry.longestPauseNanos = entry.pauseNanos;
            entry = null;
        }
    }

    private static GcRuns.@Nullable Time time(String line) {
        String text = attribute(line, "timestamp");
        long nanos = DumpTimes.parse(text);
        return nanos == Column.ABSENT ? null : new GcRuns.Time(nanos, Column.ABSENT, DumpTimes.hasZone(text));
    }

    private static double number(String line, String name) {
        String text = attribute(line, name);
        return NUMBER.matcher(text).matches() ? LogRecording.decimal(text) : 0;
    }

    private static String attribute(String line, String name) {
        int start = line.indexOf(" " + name + "=\"");
        int end = start < 0 ? -1 : line.indexOf('"', start + name.length() + 3);
        return end < 0 ? "" : line.substring(start + name.length() + 3, end);
    }
}
