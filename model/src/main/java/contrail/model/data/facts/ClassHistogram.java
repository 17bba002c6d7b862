package contrail.model.data.facts;

import java.util.Map;

/** What the objects of each class took of the heap at one time. */
public record ClassHistogram(long timeNanos, Map<String, Size> byClass) implements Fact.AtInstant {
    public record Size(long instances, long bytes) {
        public static final Size NONE = new Size(0, 0);

        public Size plus(Size other) {
            return new Size(instances + other.instances, bytes + other.bytes);
        }
    }

    @Override
    public ClassHistogram moved(long shiftNanos, int[] threadMap) {
        return new ClassHistogram(timeNanos + shiftNanos, byClass);
    }
}
