package contrail.model.diagnosis.compare;

import contrail.model.data.Key;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One figure in both scopes. Figures are in the topic's quantity, and for a rate divided as the comparison says.
 *
 * @param before like {@code after}, NaN for a setting
 * @param uncertainty half the width of the 95% interval of the difference; NaN if it is not known
 * @param costNanos the thread time that the change stands for, divided like a rate; negative for a gain. It ranks the changes
 * @param serious whether it is worse, and large enough for a warning
 * @param setting the values of a flag or a module, which has no figures
 */
public record Change(
        ChangeTopic topic,
        Item item,
        double before,
        double after,
        Verdict verdict,
        double uncertainty,
        double costNanos,
        boolean serious,
        @Nullable Setting setting) {

    /** The values of a flag or a module in both scopes. */
    public record Setting(String before, String after) {}

    /** Real changes, then settings, then noise. A sum comes after the parts that explain it, since these cost as much. */
    static final Comparator<Change> RANK = Comparator.comparing((Change change) -> !change.isReal())
            .thenComparing(change -> change.setting == null)
            .thenComparing(change -> change.topic != ChangeTopic.RUN)
            .thenComparingDouble(change -> -Math.abs(change.costNanos))
            .thenComparing(Change::isTotal)
            .thenComparing(Change::topic)
            .thenComparing(Change::name);

    static Change between(
            ChangeTopic topic, Item item, Estimate earlier, Estimate later, Verdict verdict, boolean serious) {
        double cost = (later.value() - earlier.value()) * Limits.of(topic).nanosEach();
        double uncertainty = earlier.uncertaintyOfDifference(later);
        return new Change(topic, item, earlier.value(), later.value(), verdict, uncertainty, cost, serious, null);
    }

    static Change ofSetting(ChangeTopic topic, String name, String before, String after) {
        return new Change(
                topic,
                Item.named(name),
                Double.NaN,
                Double.NaN,
                Verdict.NOISE,
                Double.NaN,
                0,
                false,
                new Setting(before, after));
    }

    public String name() {
        return item.name();
    }

    public @Nullable Method method() {
        return item.method();
    }

    public List<Frame> stack() {
        return item.stack();
    }

    /** Whether it is worse or better. */
    public boolean isReal() {
        return verdict != Verdict.NOISE;
    }

    /** Whether it is the sum of its topic. */
    public boolean isTotal() {
        return item.equals(Item.ALL);
    }

    /** The difference as a share of the figure before: infinite for something new, NaN for a setting. */
    public double relative() {
        return after == before ? 0 : (after - before) / before;
    }

    public Key key() {
        return Key.named(topic.id(), name());
    }

    /** As in "ns/s", "bytes/event" or "bytes"; null for a setting. */
    public @Nullable String unit(Per per) {
        String divisor = per.isSecond() ? "/s" : "/event";
        divisor = per.isRun() ? "/run" : divisor;
        return switch (topic.quantity()) {
            case NANOS -> topic.isRate() ? "ns" + divisor : "ns";
            case BYTES -> topic.isRate() ? "bytes" + divisor : "bytes";
            case COUNT -> "count" + divisor;
            case TEXT -> null;
        };
    }

    /** This sum, ranked no higher than the largest part that changed with it, since the part says more. */
    Change behind(List<Change> parts) {
        double largest = parts.stream()
                .filter(part -> part.isReal() && part.verdict == verdict)
                .mapToDouble(part -> Math.abs(part.costNanos))
                .max()
                .orElse(Double.MAX_VALUE);
        return new Change(
                topic,
                item,
                before,
                after,
                verdict,
                uncertainty,
                Math.clamp(costNanos, -largest, largest),
                serious,
                setting);
    }

    Change notSerious() {
        return new Change(topic, item, before, after, verdict, uncertainty, costNanos, false, setting);
    }
}
