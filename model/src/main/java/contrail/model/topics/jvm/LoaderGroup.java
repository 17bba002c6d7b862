package contrail.model.topics.jvm;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Secrets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The class loaders of one name, at the end of a scope.
 *
 * @param name the loaders' own, with a star for each number, or else their class's
 * @param addedLoaders since the scope's start; {@code Column.ABSENT} if there is only one reading
 * @param addedClasses likewise
 */
public record LoaderGroup(String name, long loaders, long classes, long addedLoaders, long addedClasses) {
    /** The rows of one reading follow each other more closely than this. */
    private static final long GAP_NANOS = 100_000_000;

    /** A number that is not part of a word, or an identity hash. */
    private static final Pattern NUMBER = Pattern.compile("(?<=@)\\p{XDigit}++|(?<![A-Za-z\\d$])\\d++|(?<!\\$)\\d++$");

    private record Count(long loaders, long classes) {
        static final Count NONE = new Count(0, 0);

        Count plus(Count other) {
            return new Count(loaders + other.loaders, classes + other.classes);
        }
    }

    /** Compares the readings nearest to the scope's two ends. Those that gained most classes come first. */
    public static List<LoaderGroup> in(Scope scope) {
        EventTable table = JvmEvents.of(scope.facts(), JvmEvents.Kind.LOADERS);
        if (table.size() == 0) {
            return List.of();
        }
        int first = readingNear(table, scope.recordedRange().startNanos());
        int last = readingNear(table, scope.recordedRange().endNanos());
        Map<String, Count> before = counts(table, first);
        List<LoaderGroup> groups = new ArrayList<>();
        counts(table, last).forEach((name, now) -> {
            Count then = before.getOrDefault(name, Count.NONE);
            long addedLoaders = first == last ? Column.ABSENT : now.loaders - then.loaders;
            long addedClasses = first == last ? Column.ABSENT : now.classes - then.classes;
            groups.add(new LoaderGroup(name, now.loaders, now.classes, addedLoaders, addedClasses));
        });
        groups.sort(Comparator.comparingLong(LoaderGroup::addedClasses)
                .thenComparingLong(LoaderGroup::classes)
                .reversed());
        return groups;
    }

    /** Returns the first row of the reading. */
    private static int readingNear(EventTable table, long nanos) {
        int row = Math.min(table.firstStartingAt(nanos), table.size() - 1);
        if (row > 0 && nanos - table.start(row - 1) < table.start(row) - nanos) {
            row--;
        }
        while (row > 0 && continues(table, row)) {
            row--;
        }
        return row;
    }

    private static boolean continues(EventTable table, int row) {
        return row < table.size() && table.start(row) - table.start(row - 1) < GAP_NANOS;
    }

    /** The readings at the end of a chunk and at the start of the next run together, so a loader can come twice. */
    private static Map<String, Count> counts(EventTable table, int firstRow) {
        Map<Long, EventRef> byId = new HashMap<>();
        for (int row = firstRow; row == firstRow || continues(table, row); row++) {
            EventRef loader = new EventRef(table, row);
            byId.put(requireNonNullElse(loader.number(JvmEvents.LOADER_ID), (long) row), loader);
        }
        Map<String, Count> counts = new TreeMap<>();
        for (EventRef loader : byId.values()) {
            Cancellation.check();
            long classes = JvmEvents.amount(loader, JvmEvents.CLASSES)
                    + JvmEvents.amount(loader, JvmEvents.HIDDEN_CLASSES)
                    + JvmEvents.amount(loader, JvmEvents.ANONYMOUS_CLASSES);
            String name = Secrets.mask(requireNonNullElse(loader.text(JvmEvents.LOADER), "bootstrap"));
            counts.merge(NUMBER.matcher(name).replaceAll("*"), new Count(1, classes), Count::plus);
        }
        return counts;
    }
}
