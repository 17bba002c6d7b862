package contrail.model.topics.exceptions;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Symbols;
import contrail.model.threads.waits.CodeOwners;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The exception events of a scope, grouped. Each list has the most frequent first.
 *
 * @param bySite by class and place
 * @param byMessage also by message. Where a place has many, those that differ only in words with digits are one
 * @param byClass by class alone, each with its main place
 */
public record ThrownExceptions(List<Thrown> bySite, List<Thrown> byMessage, List<Thrown> byClass) {
    private static final int MOST_EXACT_MESSAGES = 10;
    private static final Pattern WORD = Pattern.compile("\\w+");

    public static ThrownExceptions of(Scope scope) {
        return scope.cached(ThrownExceptions.class, ThrownExceptions::group);
    }

    public long events() {
        return bySite.stream().mapToLong(Thrown::events).sum();
    }

    static ThrownExceptions group(Scope scope) {
        List<Thrown> bySite = new ArrayList<>();
        List<Thrown> byMessage = new ArrayList<>();
        for (Exceptions exceptions : scope.facts().all(Exceptions.class)) {
            tally(scope, exceptions).forEach((site, tallies) -> {
                Cancellation.check();
                List<Thrown> exact = tallies.values().stream()
                        .map(tally -> tally.finish(site, exceptions))
                        .toList();
                bySite.add(Thrown.join(exact));
                byMessage.addAll(
                        exact.size() <= MOST_EXACT_MESSAGES ? exact : joined(exact, ThrownExceptions::pattern));
            });
        }
        List<Thrown> byClass =
                joined(bySite, thrown -> String.valueOf(thrown.site().type()));
        return new ThrownExceptions(ranked(bySite), ranked(byMessage), ranked(byClass));
    }

    /** By site, and then by the id of the message. */
    private static Map<ThrowSite, Map<Integer, Tally>> tally(Scope scope, Exceptions exceptions) {
        EventTable table = exceptions.table();
        Symbols symbols = table.symbols();
        CodeOwners owners = CodeOwners.of(scope.recording());
        Map<ThrowSite, Map<Integer, Tally>> bySite = new HashMap<>();
        Long2ObjectOpenHashMap<Map<Integer, Tally>> byClassAndStack = new Long2ObjectOpenHashMap<>();
        exceptions.forEach(scope, row -> {
            int type = exceptions.type().getInt(row);
            long key = ((long) type << Integer.SIZE) | table.stack(row);
            Map<Integer, Tally> tallies = byClassAndStack.get(key);
            if (tallies == null) {
                ThrowSite site = ThrowSite.of(symbols.text(type), symbols.frames(table.stack(row)), owners);
                tallies = bySite.computeIfAbsent(site, _ -> new HashMap<>());
                byClassAndStack.put(key, tallies);
            }
            tallies.computeIfAbsent(exceptions.message().getInt(row), _ -> new Tally(row))
                    .add(row);
        });
        return bySite;
    }

    private static List<Thrown> joined(List<Thrown> parts, Function<Thrown, String> key) {
        return parts.stream().collect(Collectors.groupingBy(key)).values().stream()
                .map(Thrown::join)
                .toList();
    }

    private static String pattern(Thrown thrown) {
        return WORD.matcher(String.valueOf(thrown.message()))
                .replaceAll(word -> word.group().chars().anyMatch(Character::isDigit) ? "#" : word.group());
    }

    private static List<Thrown> ranked(List<Thrown> rows) {
        return rows.stream().sorted(Thrown.MOST_FIRST).toList();
    }

    private static final class Tally {
        private final int firstRow;
        private int lastRow;
        private int events;

        Tally(int firstRow) {
            this.firstRow = firstRow;
        }

        void add(int row) {
            lastRow = row;
            events++;
        }

        Thrown finish(ThrowSite site, Exceptions exceptions) {
            EventTable table = exceptions.table();
            String message = table.symbols().text(exceptions.message().getInt(firstRow));
            TimeRange window = new TimeRange(table.start(firstRow), table.start(lastRow));
            return new Thrown(site, message, 1, events, exceptions.isSample(), window, new EventRef(table, firstRow));
        }
    }
}
