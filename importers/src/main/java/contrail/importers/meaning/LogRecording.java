package contrail.importers.meaning;

import contrail.importers.files.Input;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.FileTime;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.LocalClock;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Symbols;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects what a log or a tool's output says, and makes a recording of it. */
public final class LogRecording {
    public final Facts.Builder facts = new Facts.Builder();
    public final Symbols symbols = new Symbols();
    public final ReadingTables memory = new ReadingTables();
    public final Map<JvmDetails.Detail, Object> details = new EnumMap<>(JvmDetails.Detail.class);
    public final Set<String> notes = new LinkedHashSet<>();
    public final List<EventTable> tables = new ArrayList<>();
    public final List<Problem> problems = new ArrayList<>();

    /** What its times lack; null if they have a date and a zone. */
    public LocalClock.@Nullable Lack lack;

    public @Nullable String vm;
    public @Nullable String jvmArguments;

    private final Origin.Kind kind;
    private final Set<Input> inputs = new LinkedHashSet<>();
    private final List<ThreadInfo> threads = new ArrayList<>(List.of(ThreadInfo.NONE));
    private final Map<Object, Integer> threadIds = new HashMap<>();
    private long firstNanos = Long.MAX_VALUE;
    private long lastNanos = Long.MIN_VALUE;

    public LogRecording(Origin.Kind kind) {
        this.kind = kind;
    }

    public void readFrom(Input input) {
        inputs.add(input);
    }

    public void covers(long nanos) {
        firstNanos = Math.min(firstNanos, nanos);
        lastNanos = Math.max(lastNanos, nanos);
    }

    public boolean isEmpty() {
        return firstNanos > lastNanos;
    }

    /** The id of the thread, which is known by the system's id if it has one, and otherwise by its name. */
    public int thread(String name, long osId) {
        return threadIds.computeIfAbsent(osId > 0 ? osId : name, _ -> {
            threads.add(new ThreadInfo(name, 0, osId, false, Column.ABSENT, Column.ABSENT));
            return threads.size() - 1;
        });
    }

    public void records(Topic topic) {
        facts.cover(topic, new Coverage(true, 0, "", List.of()));
    }

    /** It must not be empty. Times that count from the JVM's start are put to end when the last file was written. */
    public Recording build(String nameSuffix) {
        Input first = inputs.iterator().next();
        long written = EpochNanos.of(inputs.stream()
                .map(Input::modified)
                .max(Comparator.naturalOrder())
                .orElseThrow());
        long shift = lack == LocalClock.Lack.CLOCK ? written - lastNanos : 0;
        memory.addTo(facts);
        facts.add(new JvmDetails(details));
        if (lack == LocalClock.Lack.CLOCK) {
            facts.add(new FileTime());
        }
        if (lack != null) {
            facts.add(new LocalClock(ZoneOffset.UTC, lack));
            notes.add(
                    switch (lack) {
                        case ZONE -> "It names no time zone; by itself, its times are shown as they were written.";
                        case DATE ->
                            "It has only times of day; by itself, it is put on the day of the file's modification time.";
                        case CLOCK ->
                            "It has no clock times; by itself, it is put to end at the file's modification time.";
                    });
        }
        int[] sameThreads = IntStream.range(0, threads.size()).toArray();
        String name = first.name() + (inputs.size() > 1 ? " and " + (inputs.size() - 1) + " more" : "") + nameSuffix;
        Origin origin = new Origin(
                name,
                kind,
                inputs.stream().map(Input::origin).distinct().toList(),
                vm,
                jvmArguments,
                null,
                null,
                List.copyOf(notes));
        List<EventTable> events = tables.stream()
                .filter(table -> table.size() > 0)
                .map(table -> table.moved(shift, sameThreads))
                .toList();
        return new Recording(
                origin,
                new TimeRange(firstNanos, lastNanos).shifted(shift),
                threads,
                events,
                facts.build().moved(shift, sameThreads),
                problems);
    }

    /** Files of one folder, inside an archive or not, have the same. */
    public static String folderOf(Input input) {
        int slash = input.name().lastIndexOf('/');
        return slash < 0
                ? String.valueOf(input.origin().toAbsolutePath().getParent())
                : input.origin() + input.name().substring(0, slash);
    }

    /** Reads a number with a decimal point, or with the comma that some locales give. */
    public static double decimal(String number) {
        return Double.parseDouble(number.replace(',', '.'));
    }

    /** The unit is a letter such as K or g, with anything behind it. */
    public static long bytes(String number, String unit) {
        int power = unit.isEmpty() ? 0 : "KMGT".indexOf(Character.toUpperCase(unit.charAt(0))) + 1;
        return Math.round(decimal(number) * (1L << (10 * power)));
    }
}
