package contrail.model.topics.stacks;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many of a recording's stacks pass through each project's packages, and where those stacks begin. */
public final class PackageWeights {
    /**
     * The packages below one root, such as "com.acme".
     *
     * @param share of all stacks, from 0 to 1
     */
    public record Root(String name, double share) {}

    /** Filters and interceptors stand outside the application's code, whoever wrote them. */
    private static final Pattern PASSES_ON = Pattern.compile("doFilter\\w*|invoke|intercept|proceed");

    /** What a method outside the JDK says about a stack. */
    private record Owner(
            String root,
            boolean isHost,
            boolean mayBeApplication,
            @Nullable String mainClass) {}

    private final CodeOwners owners;
    private final Map<Method, Optional<Owner>> ownerOfMethod = new HashMap<>();
    private final Map<String, Long> passing = new HashMap<>();
    private final Map<String, Long> outermost = new HashMap<>();
    private final Map<String, Long> outermostUnknown = new HashMap<>();
    private final Map<String, Long> mainClasses = new HashMap<>();
    private long stacks;
    private boolean hasHost;

    private PackageWeights(Recording recording) {
        owners = CodeOwners.of(recording);
        addEvents(Stream.concat(recording.tables().stream(), recording.facts().tables().stream())
                .distinct()
                .toList());
        recording.facts().dumps().forEach(this::addDump);
        recording.facts().calls().forEach(this::addCalls);
        ownerOfMethod.clear();
    }

    /** Walks every stack, once for each recording. Not for the FX thread. */
    public static PackageWeights of(Recording recording) {
        return recording.index(PackageWeights.class, PackageWeights::new);
    }

    /** The roots outside the JDK, heaviest first. */
    public List<Root> roots() {
        return asRoots(passing);
    }

    boolean has(String root) {
        return passing.containsKey(root);
    }

    /** Whether a server or launcher is on any stack. */
    boolean hasHost() {
        return hasHost;
    }

    /** The classes whose {@code main} is on a stack, other than launchers, heaviest first. */
    List<String> mainClasses() {
        return asRoots(mainClasses).stream().map(Root::name).toList();
    }

    /** For each root, the stacks in which it is the outermost code of no known library. Heaviest first. */
    List<Root> outermostUnknown() {
        return asRoots(outermostUnknown);
    }

    /** For each root, the stacks in which it is the outermost code outside the JDK. Heaviest first. */
    List<Root> outermost() {
        return asRoots(outermost);
    }

    private List<Root> asRoots(Map<String, Long> weights) {
        return weights.entrySet().stream()
                .map(entry -> new Root(entry.getKey(), entry.getValue() / (double) stacks))
                .sorted(Comparator.comparingDouble(Root::share).reversed().thenComparing(Root::name))
                .toList();
    }

    private void addEvents(List<EventTable> tables) {
        Map<Symbols, long[]> counts = new HashMap<>();
        for (EventTable table : tables) {
            Cancellation.check();
            long[] byStack = counts.computeIfAbsent(table.symbols(), symbols -> new long[symbols.stackCount()]);
            for (int row = 0; row < table.size(); row++) {
                byStack[table.stack(row)]++;
            }
        }
        counts.forEach(this::addStacks);
    }

    /** A parent's id is below its children's, so each stack's summary is made from its parent's. */
    private void addStacks(Symbols symbols, long[] counts) {
        Summary[] summaries = new Summary[counts.length];
        summaries[0] = Summary.EMPTY;
        for (int stack = 1; stack < counts.length; stack++) {
            Cancellation.check();
            summaries[stack] = with(summaries[symbols.parent(stack)], symbols.method(symbols.methodOf(stack)));
            if (counts[stack] > 0) {
                add(summaries[stack], counts[stack]);
            }
        }
    }

    private void addDump(ThreadDump dump) {
        for (ThreadDump.Entry entry : dump.entries()) {
            Cancellation.check();
            Summary summary = Summary.EMPTY;
            for (Frame frame : entry.stack().reversed()) {
                summary = with(summary, frame.method());
            }
            add(summary, 1);
        }
    }

    /** A traced call counts as a stack of one frame. */
    private void addCalls(Calls calls) {
        Map<Integer, Long> counts = new HashMap<>();
        for (int row = 0; row < calls.table().size(); row++) {
            counts.merge(calls.method().getInt(row), 1L, Long::sum);
        }
        counts.forEach((text, count) -> {
            String name = calls.table().symbols().text(text, "").replaceFirst("\\(.*", "");
            add(with(Summary.EMPTY, Method.named(name)), count);
        });
    }

    /**
     * What matters about a stack. Most frames change nothing, so most stacks share their caller's.
     *
     * @param roots outermost first
     */
    private record Summary(
            List<String> roots,
            @Nullable String outermostUnknown,
            @Nullable String mainClass) {
        static final Summary EMPTY = new Summary(List.of(), null, null);
    }

    private Summary with(Summary callers, Method method) {
        Owner owner = ownerOfMethod.computeIfAbsent(method, this::ownerOf).orElse(null);
        if (owner == null) {
            return callers;
        }
        hasHost |= owner.isHost;
        boolean isNewRoot = !callers.roots.contains(owner.root);
        boolean isFirstUnknown = callers.outermostUnknown == null && owner.mayBeApplication;
        boolean isFirstMain = callers.mainClass == null && owner.mainClass != null;
        if (!isNewRoot && !isFirstUnknown && !isFirstMain) {
            return callers;
        }
        return new Summary(
                isNewRoot
                        ? Stream.concat(callers.roots.stream(), Stream.of(owner.root))
                                .toList()
                        : callers.roots,
                isFirstUnknown ? owner.root : callers.outermostUnknown,
                isFirstMain ? owner.mainClass : callers.mainClass);
    }

    private Optional<Owner> ownerOf(Method method) {
        if (CodeKind.isNative(method.qualifiedName()) || !owners.isWritten(method)) {
            return Optional.empty();
        }
        boolean isHost = owners.is(KnownFrames.HOST, method);
        boolean isKnown = isHost || owners.is(KnownFrames.LIBRARY, method) || owners.is(KnownFrames.TOOLKIT, method);
        boolean isMain = !isHost && method.name().equals("main");
        return Optional.of(new Owner(
                CodeOwners.projectOf(method.className()),
                isHost,
                !isKnown && !PASSES_ON.matcher(method.name()).matches(),
                isMain ? method.className() : null));
    }

    private void add(Summary summary, long count) {
        stacks += count;
        summary.roots.forEach(root -> passing.merge(root, count, Long::sum));
        if (!summary.roots.isEmpty()) {
            outermost.merge(summary.roots.getFirst(), count, Long::sum);
        }
        if (summary.outermostUnknown != null) {
            outermostUnknown.merge(summary.outermostUnknown, count, Long::sum);
        }
        if (summary.mainClass != null) {
            mainClasses.merge(summary.mainClass, count, Long::sum);
        }
    }
}
