package contrail.views.pages.query;

import contrail.model.export.sql.Answer;
import contrail.model.schema.Attribute;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a result that mean something to the window, by their names and types. */
final class ResultColumns {
    /** Times that are all a multiple of this apart have been rounded. Recorded times are not so regular. */
    private static final long FINEST_BUCKET_NANOS = 10_000_000;

    private static final int FEWEST_BUCKETS = 3;
    /** These tell of a thread's life, and not of the time that its row is about. */
    private static final Set<String> LIFE_TIMES = Set.of("started", "ended");

    private final List<Attribute<Answer.Row>> all;
    private final @Nullable Attribute<Answer.Row> time;
    private final long bucketNanos;

    ResultColumns(Listing<Answer.Row> listing) {
        all = listing.columns();
        List<Attribute<Answer.Row>> times = all.stream()
                .filter(column -> column.type() == ValueType.TIME && !LIFE_TIMES.contains(nameOf(column)))
                .toList();
        time = times.stream()
                .filter(column -> nameOf(column).equals("start"))
                .findFirst()
                .or(() -> times.stream().findFirst())
                .orElse(null);
        bucketNanos = duration().isPresent() ? 0 : commonStep(listing.rows());
    }

    List<Attribute<Answer.Row>> all() {
        return all;
    }

    boolean hasTime() {
        return time != null;
    }

    OptionalLong timeOf(Answer.Row row) {
        return time == null ? OptionalLong.empty() : whole(time, row);
    }

    Optional<Attribute<Answer.Row>> duration() {
        return named("duration_nanos");
    }

    /** The length of the buckets that the rows' times stand for, as after {@code time_bucket}. Otherwise 0. */
    long bucketNanos() {
        return bucketNanos;
    }

    Optional<Attribute<Answer.Row>> named(String name) {
        return all.stream().filter(column -> nameOf(column).equals(name)).findFirst();
    }

    static String nameOf(Attribute<Answer.Row> column) {
        return column.title().toLowerCase(Locale.ROOT);
    }

    static OptionalLong whole(Attribute<Answer.Row> column, Answer.Row row) {
        return column.getter().apply(row) instanceof Number number
                ? OptionalLong.of(number.longValue())
                : OptionalLong.empty();
    }

    static Optional<String> text(Attribute<Answer.Row> column, Answer.Row row) {
        return column.getter().apply(row) instanceof String text ? Optional.of(text) : Optional.empty();
    }

    private long commonStep(List<Answer.Row> rows) {
        long[] times = rows.stream()
                .flatMapToLong(row -> timeOf(row).stream())
                .distinct()
                .toArray();
        if (times.length < FEWEST_BUCKETS || Arrays.stream(times).anyMatch(nanos -> nanos % FINEST_BUCKET_NANOS != 0)) {
            return 0;
        }
        BigInteger step = BigInteger.ZERO;
        for (long nanos : times) {
            step = step.gcd(BigInteger.valueOf(nanos - times[0]));
        }
        return Math.max(0, step.longValue());
    }
}
