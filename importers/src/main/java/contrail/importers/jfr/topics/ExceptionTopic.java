package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.Cancellation;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.ExceptionCounts;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Facts;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The exceptions that the JVM recorded and counted. It does both in the constructor of Throwable and again in that of Error,
 * except for an OutOfMemoryError. So an error gives two exception events and one error event, and adds two to the count.
 */
final class ExceptionTopic {
    private static final String EXCEPTION = "jdk.JavaExceptionThrow";
    private static final String ERROR = "jdk.JavaErrorThrow";
    private static final String STATISTICS = "jdk.ExceptionStatistics";
    private static final String DATADOG_SAMPLE = "datadog.ExceptionSample";
    private static final String CLASS_FIELD = "thrownClass";

    private ExceptionTopic() {}

    static Coverage events(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        EventTable errors = tables.get(ERROR);
        facts.add(fact(errors, CLASS_FIELD, Column.constant(errors.size(), 0), false));
        if (!tables.has(EXCEPTION) && tables.has(DATADOG_SAMPLE)) {
            EventTable sample = tables.get(DATADOG_SAMPLE);
            BitSet known = amongErrors(sample.column("type", Field.Type.TEXT), errors);
            facts.add(fact(sample, "type", flags(known, sample), true));
            return new Coverage(true, 0, "", List.of("Datadog's profiler keeps only a sample of the exceptions."));
        }
        EventTable all = tables.get(EXCEPTION);
        BitSet repeated = amongErrors(all.column(CLASS_FIELD, Field.Type.TEXT), errors);
        repeated.or(secondEvents(all));
        facts.add(fact(all, CLASS_FIELD, flags(repeated, all), Throttles.isReached(tables, EXCEPTION)));
        return new EventCoverage(tables, EXCEPTION).unknownToOpenJ9().bySettings();
    }

    /** Takes off the second count of each error that an event shows. */
    static Coverage counts(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        EventTable readings = tables.get(STATISTICS);
        EventTable errors = tables.get(ERROR);
        if (errors.size() == 0) {
            EventTable all = tables.get(EXCEPTION);
            errors = all.filtered(secondEvents(all)::get);
        }
        Column recorded = RunTables.numbers(readings, "throwables");
        long[] totals = new long[readings.size()];
        long highest = 0;
        long first = 0;
        for (int row = 0; row < totals.length; row++) {
            long count = Math.max(0, recorded.get(row)) - errors.firstStartingAt(readings.start(row));
            first = row == 0 ? count : first;
            highest = Math.max(highest, count - first);
            totals[row] = highest;
        }
        facts.add(new ExceptionCounts(readings, Column.of(totals.length, row -> totals[row])));
        return new EventCoverage(tables, STATISTICS).unknownToOpenJ9().byData(totals.length > 0);
    }

    private static Exceptions fact(EventTable table, String classField, Column repeated, boolean isSample) {
        return new Exceptions(
                table,
                table.column(classField, Field.Type.TEXT),
                table.column("message", Field.Type.TEXT),
                repeated,
                isSample);
    }

    private static Column flags(BitSet rows, EventTable table) {
        return Column.of(table.size(), row -> rows.get(row) ? 1 : 0);
    }

    /** The rows of classes that have error events. Those are never throttled, so they are the ones to keep. */
    private static BitSet amongErrors(Column classes, EventTable errors) {
        BitSet errorClasses = new BitSet();
        Column known = errors.column(CLASS_FIELD, Field.Type.TEXT);
        IntStream.range(0, errors.size()).map(known::getInt).forEach(errorClasses::set);
        BitSet rows = new BitSet();
        IntStream.range(0, classes.size())
                .filter(row -> errorClasses.get(classes.getInt(row)))
                .forEach(rows::set);
        return rows;
    }

    /** The rows that Error's constructor wrote. Without a stack, these are the second of two in a row for a class named like an error. */
    private static BitSet secondEvents(EventTable table) {
        Symbols symbols = table.symbols();
        Column classes = table.column(CLASS_FIELD, Field.Type.TEXT);
        Int2IntOpenHashMap unpairedClass = new Int2IntOpenHashMap();
        BitSet rows = new BitSet();
        for (int row = 0; row < table.size(); row++) {
            Cancellation.check();
            int type = classes.getInt(row);
            if (table.stack(row) != 0) {
                rows.set(
                        row,
                        symbols.method(symbols.methodOf(table.stack(row)))
                                .className()
                                .equals("java.lang.Error"));
            } else if (isCountedTwice(symbols.text(type, "")) && unpairedClass.put(table.thread(row), type) == type) {
                unpairedClass.remove(table.thread(row));
                rows.set(row);
            }
        }
        return rows;
    }

    private static boolean isCountedTwice(String className) {
        return className.endsWith("Error") && !className.endsWith("OutOfMemoryError");
    }
}
