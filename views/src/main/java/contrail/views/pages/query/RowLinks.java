package contrail.views.pages.query;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.export.catalog.Table;
import contrail.model.export.catalog.TableColumn;
import contrail.model.export.sql.Answer;
import contrail.model.schema.Attribute;
import contrail.model.schema.ValueType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says which time, threads and stack a row of a result stands for. */
final class RowLinks {
    /** What is selected for a time without a length. Tables show times to the millisecond. */
    private static final long MOMENT_NANOS = 1_000_000;

    private static final Pattern THREAD_COLUMN = Pattern.compile("thread|holder");
    private static final Pattern FRAME = Pattern.compile("(.+)\\((?:Unknown Source|[^():]*:(\\d{1,9}))\\)");

    private final Scope asked;
    private final ResultColumns columns;
    private final List<Attribute<Answer.Row>> threadNameColumns;
    private final Map<String, List<Integer>> threadsByName = new HashMap<>();

    /** Reads every thread's name, so not for the FX thread. The options are those that the query ran with. */
    RowLinks(Scope asked, ResultColumns columns, TextOptions options) {
        this.asked = asked;
        this.columns = columns;
        threadNameColumns = columns.all().stream()
                .filter(column -> column.type() == ValueType.TEXT
                        && THREAD_COLUMN.matcher(ResultColumns.nameOf(column)).find())
                .toList();
        if (!threadNameColumns.isEmpty()) {
            for (int thread = 1; thread < asked.recording().threads().size(); thread++) {
                Cancellation.check();
                threadsByName
                        .computeIfAbsent(options.shown(asked.recording().threadName(thread)), _ -> new ArrayList<>())
                        .add(thread);
            }
        }
    }

    /** Whether any row can have a {@link #scopeOf scope}. */
    boolean leadAnywhere() {
        return columns.hasTime()
                || !threadNameColumns.isEmpty()
                || columns.named("thread_id").isPresent();
    }

    /** What the query was about, narrowed to the row's time and threads. Empty if the row has neither. */
    Optional<Scope> scopeOf(Answer.Row row) {
        Optional<TimeRange> time = timeOf(row);
        Optional<ThreadFilter> threads = threadsOf(row);
        if (time.isEmpty() && threads.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(asked.with(time.orElse(asked.range())).with(threads.orElse(asked.threads())));
    }

    /** The innermost frame comes first. Empty if the row has no stack. May search all stacks, so not for the FX thread. */
    List<Frame> stackOf(Answer.Row row) {
        Optional<String> text = columns.named("stack").flatMap(column -> ResultColumns.text(column, row));
        if (text.isEmpty()) {
            OptionalLong id = number("stack_id", row);
            text = id.isPresent() ? stackWithId(id.getAsLong()) : Optional.empty();
        }
        return text.orElse("").lines().map(RowLinks::frameOf).toList();
    }

    private Optional<TimeRange> timeOf(Answer.Row row) {
        OptionalLong time = columns.timeOf(row);
        if (time.isEmpty()) {
            return Optional.empty();
        }
        long start = time.getAsLong();
        long length = number("duration_nanos", row).orElse(isTimeOfDump(start) ? 0 : columns.bucketNanos());
        long end = start + (length > 0 ? length : MOMENT_NANOS);
        TimeRange recorded = asked.recording().span();
        if (end < start || !recorded.touches(start, end)) {
            return Optional.empty();
        }
        return Optional.of(new TimeRange(recorded.clamp(start), recorded.clamp(end)));
    }

    /** Dumps are often taken at round times, which are no buckets. */
    private boolean isTimeOfDump(long nanos) {
        return asked.facts().dumps().stream().anyMatch(dump -> dump.timeNanos() == nanos);
    }

    /** A name stands for all threads of that name, unless the id tells which. */
    private Optional<ThreadFilter> threadsOf(Answer.Row row) {
        long id = number("thread_id", row).orElse(0);
        if (id > 0 && id < asked.recording().threads().size()) {
            return Optional.of(ThreadFilter.of((int) id));
        }
        return threadNameColumns.stream()
                .flatMap(column -> ResultColumns.text(column, row).map(threadsByName::get).stream())
                .findFirst()
                .map(threads -> ThreadFilter.of(threads.stream().mapToInt(Integer::intValue)));
    }

    private OptionalLong number(String name, Answer.Row row) {
        return columns.named(name)
                .map(column -> ResultColumns.whole(column, row))
                .orElse(OptionalLong.empty());
    }

    private Optional<String> stackWithId(long id) {
        return QueryResult.tablesOf(asked, TextOptions.masked(ZoneOffset.UTC)).stream()
                .filter(table -> table.name().equals("stacks"))
                .findFirst()
                .flatMap(stacks -> stackIn(stacks, id));
    }

    private static <T> Optional<String> stackIn(Table<T> stacks, long id) {
        TableColumn<T> ids = columnOf(stacks, "stack_id");
        TableColumn<T> texts = columnOf(stacks, "stack");
        Iterator<T> rows = stacks.rows().get().iterator();
        while (rows.hasNext()) {
            Cancellation.check();
            T stack = rows.next();
            if (ids.valueOf(stack) instanceof Long found && found == id) {
                return Optional.ofNullable(texts.valueOf(stack)).map(Object::toString);
            }
        }
        return Optional.empty();
    }

    private static <T> TableColumn<T> columnOf(Table<T> table, String name) {
        return table.columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Reads what {@link Frame#toString} wrote. Any other line stays whole. */
    private static Frame frameOf(String line) {
        Matcher parts = FRAME.matcher(line);
        if (!parts.matches()) {
            return new Frame(new Method("", line, ""), 0);
        }
        return new Frame(
                Method.named(parts.group(1)), Integer.parseInt(Objects.requireNonNullElse(parts.group(2), "0")));
    }
}
