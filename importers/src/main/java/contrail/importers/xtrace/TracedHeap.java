package contrail.importers.xtrace;

import contrail.model.data.table.Column;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The heap as a tracepoint of the collector gives it. Both sizes are {@link Column#ABSENT} if it does not. */
record TracedHeap(long usedBytes, long committedBytes) {
    /** Each area is written as free/total. The area "loa" is a part of the old space. */
    private static final Pattern AREA = Pattern.compile("\\b(?:newspace|oldspace|memory)=(\\d{1,17})/(\\d{1,17})\\b");

    static TracedHeap in(String message) {
        long free = 0;
        long total = 0;
        Matcher area = AREA.matcher(message);
        while (area.find()) {
            free += Long.parseLong(area.group(1));
            total += Long.parseLong(area.group(2));
        }
        return total > 0 && free <= total
                ? new TracedHeap(total - free, total)
                : new TracedHeap(Column.ABSENT, Column.ABSENT);
    }
}
