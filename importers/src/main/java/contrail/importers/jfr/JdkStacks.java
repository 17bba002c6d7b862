package contrail.importers.jfr;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/** Turns the stacks in one chunk's constant pools into ids. */
final class JdkStacks {
    private static final Object[] NO_FRAMES = {};

    private final ChunkData data;
    private final boolean raw;
    private final Object2IntOpenHashMap<Object> stacks = new Object2IntOpenHashMap<>();
    private final Object2IntOpenHashMap<Object> methods = new Object2IntOpenHashMap<>();
    private @Nullable Places places;
    private boolean hasLines;

    /** Where the parts of a stack and of its frames lie among their {@link RawValues}; -1 for one that is not there. */
    private record Places(List<ValueDescriptor> stackFields, int frames, int method, int line) {
        static Places in(List<ValueDescriptor> stackFields) {
            int frames = JdkField.indexOf(stackFields, "frames");
            List<ValueDescriptor> frameFields =
                    frames >= 0 && stackFields.get(frames).isArray()
                            ? stackFields.get(frames).getFields()
                            : List.of();
            return new Places(
                    stackFields,
                    frames,
                    JdkField.indexOf(frameFields, "method"),
                    JdkField.indexOf(frameFields, "lineNumber"));
        }
    }

    /** @param raw whether frames are read as {@link RawValues}, which saves an object for each */
    JdkStacks(ChunkData data, boolean raw) {
        this.data = data;
        this.raw = raw;
    }

    int idOf(RecordedStackTrace stack) {
        int id = stacks.getOrDefault(stack, -1);
        if (id < 0) {
            id = raw ? internRaw(stack) : intern(stack);
            stacks.put(stack, id);
        }
        return id;
    }

    private int intern(RecordedStackTrace stack) {
        List<RecordedFrame> frames = stack.getFrames();
        return data.stack(frames.size(), stack.isTruncated(), depth -> frame(frames.get(depth)));
    }

    private int frame(RecordedFrame frame) {
        hasLines = hasLines || frame.hasField("lineNumber");
        return data.frame(method(frame.getValue("method")), hasLines ? frame.<Integer>getValue("lineNumber") : 0);
    }

    private int internRaw(RecordedStackTrace stack) {
        Places at = placesIn(stack);
        if (at.method() < 0 || !(RawValues.of(stack)[at.frames()] instanceof Object[] frames)) {
            return intern(stack);
        }
        int id = data.stack(frames.length, stack.isTruncated(), depth -> {
            Object[] frame = (Object[]) frames[depth];
            int line = at.line() < 0 ? 0 : (Integer) frame[at.line()];
            return data.frame(method((RecordedMethod) frame[at.method()]), line);
        });
        // Frames are most of what the parser holds, and every collection would copy them until the chunk is read.
        RawValues.of(stack)[at.frames()] = NO_FRAMES;
        return id;
    }

    @SuppressWarnings("ReferenceEquality")
    private Places placesIn(RecordedStackTrace stack) {
        if (places == null || places.stackFields() != stack.getFields()) {
            places = Places.in(stack.getFields());
        }
        return places;
    }

    private int method(@Nullable RecordedMethod method) {
        int id = methods.getOrDefault(method, -1);
        if (id < 0) {
            id = method == null
                    ? data.method(null, null, null)
                    : data.method(JdkValues.className(method.getType()), method.getName(), method.getDescriptor());
            methods.put(method, id);
        }
        return id;
    }
}
