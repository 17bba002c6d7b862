package contrail.model;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import contrail.model.data.EpochNanos;
import contrail.model.data.Origin;
import contrail.model.data.Problem;
import contrail.model.data.SharedResults;
import contrail.model.data.facts.Fact;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.InputFiles;
import contrail.model.data.facts.LocalClock;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Names;
import contrail.model.data.text.Secrets;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One JVM run: its events as recorded, and what they mean. Immutable. */
public final class Recording {
    private static final int MOST_SCOPES = 4;

    private final Origin origin;
    private final TimeRange span;
    private final TimeRange watched;
    private final TimeRange logged;
    private final List<ThreadInfo> threads;
    private final List<EventTable> tables;
    private final Facts facts;
    private final List<Problem> problems;
    private final SharedResults indexes = new SharedResults();
    private final SharedResults wholeAnalyses = new SharedResults();

    /**
     * Puts together what an importer read.
     *
     * @param span covers every event and fact
     * @param threads indexed by thread id; entry 0 is {@link ThreadInfo#NONE}
     * @param tables one per recorded event type, none of them empty
     */
    public Recording(
            Origin origin,
            TimeRange span,
            List<ThreadInfo> threads,
            List<EventTable> tables,
            Facts facts,
            List<Problem> problems) {
        this(origin, span, span, span, threads, tables, facts, problems);
    }

    Recording(
            Origin origin,
            TimeRange span,
            TimeRange watched,
            TimeRange logged,
            List<ThreadInfo> threads,
            List<EventTable> tables,
            Facts facts,
            List<Problem> problems) {
        this.watched = watched;
        this.logged = logged;
        this.origin = origin;
        this.span = span;
        this.threads = List.copyOf(threads);
        this.tables = tables.stream()
                .sorted(Comparator.comparing(table -> table.type().name()))
                .toList();
        this.facts = facts;
        this.problems = List.copyOf(problems);
    }

    public Origin origin() {
        return origin;
    }

    public String name() {
        return origin.name();
    }

    public TimeRange span() {
        return span;
    }

    /** Whether only the beginning of its source is read. */
    public boolean isPartial() {
        return origin.partial() != null;
    }

    /** The time that charts can show: the span, what logs beside it cover, and what is not read yet. */
    public TimeRange extent() {
        return origin.partial() instanceof Origin.Partial partial ? logged.union(partial.whole()) : logged;
    }

    /** Returns the same events, marked as the beginning of a longer recording. */
    public Recording asPartOf(Origin.Partial partial) {
        return new Recording(origin.partly(partial), span, watched, logged, threads, tables, facts, problems);
    }

    /** The part of the span in which the absence of events says something. A log laid over a recording does not add to it. */
    public TimeRange watched() {
        return watched;
    }

    /** Indexed by thread id, so entry 0 is no thread. */
    public List<ThreadInfo> threads() {
        return threads;
    }

    public String threadName(int thread) {
        return threads.get(thread).name();
    }

    public List<EventTable> tables() {
        return tables;
    }

    public long eventCount() {
        return tables.stream().mapToLong(EventTable::size).sum();
    }

    public Facts facts() {
        return facts;
    }

    public List<Problem> problems() {
        return problems;
    }

    /** An index that is built on first use, once, and lives as long as the recording. */
    public <T> T index(Class<?> owner, Function<Recording, T> builder) {
        return indexes.get(owner, () -> builder.apply(this));
    }

    /** Analyses of the whole recording live as long as it does. Those of its parts are dropped when others take their place. */
    SharedResults analysesOf(Scope scope) {
        if (scope.isWhole()) {
            return wholeAnalyses;
        }
        Cache<Scope, SharedResults> recent = index(
                Scope.class,
                _ -> Caffeine.newBuilder()
                        .maximumSize(MOST_SCOPES)
                        .executor(Runnable::run)
                        .build());
        return recent.get(scope, _ -> new SharedResults());
    }

    /** Masked even if secrets are revealed. Masking a whole sentence would hide all that follows a secret in a name. */
    public String maskedThreadName(int thread) {
        return Secrets.mask(threadName(thread));
    }

    /** The thread's pool, by a name that is the same in every run, as in "http-exec-*". All virtual threads are one pool. */
    public String poolName(int thread) {
        ThreadInfo info = threads().get(thread);
        if (info.virtual()) {
            return "Virtual threads";
        }
        // The digits of an address do not number the threads of a pool.
        return info.name().startsWith("thread 0x") ? info.name() : Names.pool(info.name());
    }

    /** If its times name no zone, returns it moved so that they read as written in this zone. Otherwise returns it as it is. */
    public Recording inZone(ZoneId zone) {
        List<LocalClock> clocks = facts.all(LocalClock.class);
        if (clocks.isEmpty()
                || clocks.getFirst().lack() == LocalClock.Lack.CLOCK
                || clocks.getFirst().zone().normalized().equals(zone.normalized())) {
            return this;
        }
        ZonedDateTime start =
                EpochNanos.toInstant(span.startNanos()).atZone(clocks.getFirst().zone());
        long shift = EpochNanos.of(start.withZoneSameLocal(zone).toInstant()) - span.startNanos();
        int[] sameThreads = IntStream.range(0, threads.size()).toArray();
        Facts moved = new Facts.Builder()
                .add(new LocalClock(zone, clocks.getFirst().lack()))
                .build()
                .with(facts, shift, sameThreads);
        List<EventTable> events =
                tables.stream().map(table -> table.moved(shift, sameThreads)).toList();
        return new Recording(origin, span.shifted(shift), threads, events, moved, problems)
                .reachingTo(logged.shifted(shift));
    }

    /** Returns it as one of the results of a load, under a name that tells it from the others. */
    public Recording loadedAs(String newName, InputFiles files) {
        List<Problem> renamed = problems.stream()
                .map(problem -> problem.source().equals(name())
                        ? new Problem(newName, problem.message(), problem.cause())
                        : problem)
                .toList();
        return new Recording(
                origin.withName(newName), span, watched, logged, threads, tables, facts.plus(files), renamed);
    }

    /** Returns it with more time to show, in which only the whole JVM was followed. */
    public Recording reachingTo(TimeRange time) {
        return new Recording(origin, span, watched, logged.union(time), threads, tables, facts, problems);
    }

    Recording named(String name) {
        return new Recording(origin.withName(name), span, watched, logged, threads, tables, facts, problems);
    }

    Recording with(Fact fact) {
        return new Recording(origin, span, watched, logged, threads, tables, facts.plus(fact), problems);
    }

    public boolean hasEvents(String type) {
        return tables.stream().anyMatch(table -> table.type().name().equals(type));
    }
}
