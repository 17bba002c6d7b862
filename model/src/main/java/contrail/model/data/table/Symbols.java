package contrail.model.data.table;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Interns strings, methods and stacks to dense ids, by content; id 0 is "absent" for each. A stack is a row of
 * (parent, frame), so stacks share their common callers, and a parent's id is always below its children's.
 *
 * <p>Importers may intern from several threads, and should cache in front of it. Ids depend on their timing: never
 * rank by id.
 */
public final class Symbols {
    private final List<String> texts = new ArrayList<>(List.of(""));
    private final Object2IntOpenHashMap<String> textIds = new Object2IntOpenHashMap<>();
    private final List<Method> methods = new ArrayList<>(List.of(new Method("", "", "")));
    private final Object2IntOpenHashMap<Method> methodIds = new Object2IntOpenHashMap<>();
    /** Method in the high half, line in the low. */
    private final LongArrayList frames = new LongArrayList(new long[1]);

    private final Long2IntOpenHashMap frameIds = new Long2IntOpenHashMap();
    /** Parent in the high half, frame in the low. */
    private final LongArrayList stacks = new LongArrayList(new long[1]);

    private final Long2IntOpenHashMap stackIds = new Long2IntOpenHashMap();

    public synchronized int intern(@Nullable String text) {
        return text == null ? 0 : intern(text, texts, textIds);
    }

    public synchronized int intern(Method method) {
        return intern(method, methods, methodIds);
    }

    public synchronized int internFrame(int method, int line) {
        return intern(method, Math.max(0, line), frames, frameIds);
    }

    /** Takes frame ids, outermost first. A cut stack should begin with a frame of {@link Method#TRUNCATED}. */
    public synchronized int internStack(int[] frameIdsOutermostFirst, int count) {
        int stack = 0;
        for (int i = 0; i < count; i++) {
            // The rows of a new stack are added one after the other, so a child is usually in the row after its
            // parent. The hash table is needed only where stacks fork.
            long key = ((long) stack << Integer.SIZE) | frameIdsOutermostFirst[i];
            if (stack + 1 == stacks.size()) {
                stacks.add(key);
            }
            stack = stacks.getLong(stack + 1) == key
                    ? stack + 1
                    : intern(stack, frameIdsOutermostFirst[i], stacks, stackIds);
        }
        return stack;
    }

    public int internStack(List<Frame> innermostFirst) {
        int[] ids = innermostFirst.reversed().stream()
                .mapToInt(frame -> internFrame(intern(frame.method()), frame.line()))
                .toArray();
        return internStack(ids, ids.length);
    }

    /** Frees the look-up tables. Call it when the load is over: what is interned afterwards gets new ids. */
    public synchronized void seal() {
        textIds.clear();
        textIds.trim();
        methodIds.clear();
        methodIds.trim();
        frameIds.clear();
        frameIds.trim();
        stackIds.clear();
        stackIds.trim();
        stacks.trim();
    }

    public synchronized @Nullable String text(int id) {
        return id == 0 ? null : texts.get(id);
    }

    public String text(int id, String ifAbsent) {
        return Objects.requireNonNullElse(text(id), ifAbsent);
    }

    public synchronized Method method(int id) {
        return methods.get(id);
    }

    public synchronized int stackCount() {
        return stacks.size();
    }

    public synchronized int parent(int stack) {
        return outer(stack);
    }

    private int outer(int stack) {
        return (int) (stacks.getLong(stack) >>> Integer.SIZE);
    }

    /** The id of the stack's innermost method. */
    public synchronized int methodOf(int stack) {
        return (int) (frames.getLong((int) stacks.getLong(stack)) >>> Integer.SIZE);
    }

    /** The stack's innermost frame. */
    public synchronized Frame frame(int stack) {
        return innermost(stack);
    }

    private Frame innermost(int stack) {
        long frame = frames.getLong((int) stacks.getLong(stack));
        return new Frame(methods.get((int) (frame >>> Integer.SIZE)), (int) frame);
    }

    /** Innermost first. */
    public synchronized List<Frame> frames(int stack) {
        int depth = 0;
        for (int at = stack; at != 0; at = outer(at)) {
            depth++;
        }
        List<Frame> result = new ArrayList<>(depth);
        for (int at = stack; at != 0; at = outer(at)) {
            result.add(innermost(at));
        }
        return result;
    }

    private static <T> int intern(T value, List<T> values, Object2IntOpenHashMap<T> ids) {
        int id = ids.putIfAbsent(value, values.size());
        if (id == 0) {
            id = values.size();
            values.add(value);
        }
        return id;
    }

    private static int intern(int high, int low, LongArrayList values, Long2IntOpenHashMap ids) {
        long key = ((long) high << Integer.SIZE) | low;
        int id = ids.putIfAbsent(key, values.size());
        if (id == 0) {
            id = values.size();
            values.add(key);
        }
        return id;
    }
}
