package contrail.importers.meaning;

import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import org.jspecify.annotations.Nullable;

/** Makes pauses disjoint, so that each stopped instant counts once: as a collection if it was one. */
public final class PauseTables {
    private static final Field NAME = Pauses.NAME;

    /** What is left of a safepoint around its collection is dropped if it is shorter than this. */
    private static final long LEAST_REMAINDER_NANOS = 5_000_000;

    private final Symbols symbols;
    private final TableBuilder collections;
    private final TableBuilder safepoints;

    public PauseTables(Symbols symbols) {
        this.symbols = symbols;
        collections = builder(Pauses.Kind.GC);
        safepoints = builder(Pauses.Kind.SAFEPOINT);
    }

    public void add(Pauses.Kind kind, long startNanos, long endNanos, @Nullable String name) {
        (kind == Pauses.Kind.GC ? collections : safepoints)
                .add(startNanos, endNanos - startNanos, 0, 0)
                .set(NAME, name);
    }

    public void addTo(Facts.Builder facts) {
        EventTable gc = disjoint(
                Pauses.Kind.GC, collections.build(), builder(Pauses.Kind.GC).build());
        EventTable other = disjoint(Pauses.Kind.SAFEPOINT, safepoints.build(), gc);
        facts.add(new Pauses(Pauses.Kind.GC, gc, gc.column(NAME)))
                .add(new Pauses(Pauses.Kind.SAFEPOINT, other, other.column(NAME)));
    }

    /** Returns the parts of the pauses that overlap neither an earlier one nor any that is taken. */
    private EventTable disjoint(Pauses.Kind kind, EventTable all, EventTable taken) {
        TableBuilder kept = builder(kind);
        Column names = all.column(NAME);
        long covered = Long.MIN_VALUE;
        for (int row = 0, next = 0; row < all.size(); row++) {
            long from = Math.max(covered, all.start(row));
            long end = all.end(row);
            long least = from > all.start(row) ? 1 : 0;
            while (next < taken.size() && taken.end(next) < from) {
                next++;
            }
            for (int i = next; i < taken.size() && taken.start(i) <= end; i++) {
                least = LEAST_REMAINDER_NANOS;
                if (taken.start(i) - from >= least) {
                    kept.add(from, taken.start(i) - from, 0, 0).set(NAME, names.get(row));
                }
                from = Math.max(from, taken.end(i));
            }
            if (end - from >= least) {
                kept.add(from, end - from, 0, 0).set(NAME, names.get(row));
            }
            covered = Math.max(covered, end);
        }
        return kept.build();
    }

    private TableBuilder builder(Pauses.Kind kind) {
        return new TableBuilder(Pauses.typeOf(kind), symbols);
    }
}
