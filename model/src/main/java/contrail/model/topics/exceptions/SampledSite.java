package contrail.model.topics.exceptions;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Symbols;
import contrail.model.threads.waits.CodeOwners;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A place where samples caught threads making an exception. It stands in for the events where those are off. */
public record SampledSite(ThrowSite site, int samples, EventRef example) {
    private static final int FEWEST_SAMPLES = 3;

    /** The most samples first. Allocation samples count too, since filling in a stack trace is seldom seen by CPU samples. */
    public static List<SampledSite> of(Scope scope) {
        return scope.cached(SampledSite.class, SampledSite::find);
    }

    /** Whether there are enough samples to name it as a source. */
    public boolean isEvidence() {
        return samples >= FEWEST_SAMPLES;
    }

    /** From the site outwards. */
    public List<Frame> stack() {
        return ThrowSite.fromSite(site.type(), example.stack());
    }

    private static List<SampledSite> find(Scope scope) {
        CodeOwners owners = CodeOwners.of(scope.recording());
        Map<ThrowSite, SampledSite> sites = new LinkedHashMap<>();
        for (Samples samples : scope.facts().samples()) {
            EventTable table = samples.table();
            BitSet constructing = stacksInConstructor(table.symbols());
            Map<Integer, ThrowSite> byStack = new HashMap<>();
            scope.forEachRow(table, row -> {
                if (constructing.get(table.stack(row))) {
                    ThrowSite site = byStack.computeIfAbsent(
                            table.stack(row), stack -> siteOf(table.symbols().frames(stack), owners));
                    sites.merge(site, new SampledSite(site, 1, new EventRef(table, row)), SampledSite::plus);
                }
            });
        }
        return sites.values().stream()
                .sorted(Comparator.comparingInt(SampledSite::samples).reversed())
                .toList();
    }

    /** One pass does it, because a stack's callers have lower ids. */
    private static BitSet stacksInConstructor(Symbols symbols) {
        BitSet stacks = new BitSet();
        for (int stack = 1; stack < symbols.stackCount(); stack++) {
            Cancellation.check();
            if (stacks.get(symbols.parent(stack))
                    || ThrowSite.isThrowableConstructor(symbols.method(symbols.methodOf(stack)))) {
                stacks.set(stack);
            }
        }
        return stacks;
    }

    private static ThrowSite siteOf(List<Frame> stack, CodeOwners owners) {
        return ThrowSite.of(ThrowSite.classUnderConstruction(stack), stack, owners);
    }

    private SampledSite plus(SampledSite other) {
        return new SampledSite(site, samples + other.samples, example);
    }
}
