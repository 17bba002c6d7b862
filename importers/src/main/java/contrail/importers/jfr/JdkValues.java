package contrail.importers.jfr;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.lang.constant.ClassDesc;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedClassLoader;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import org.jspecify.annotations.Nullable;

/** Turns the objects in one chunk's constant pools into ids. The parser gives one object per entry, so identity finds them. */
final class JdkValues {
    private static final int DEEPEST_STRUCTURE = 2;

    private final ChunkData data;
    private final Object2IntOpenHashMap<Object> threads = new Object2IntOpenHashMap<>();
    private final Object2IntOpenHashMap<Object> stacks = new Object2IntOpenHashMap<>();
    private final Object2IntOpenHashMap<Object> methods = new Object2IntOpenHashMap<>();
    private final Object2IntOpenHashMap<Object> classes = new Object2IntOpenHashMap<>();

    /** The thread of the event before. Most events have the same, because each thread fills its own buffer. */
    private @Nullable Object lastThread;

    private int lastThreadId;

    private boolean hasLines;

    JdkValues(ChunkData data) {
        this.data = data;
    }

    @SuppressWarnings("ReferenceEquality")
    int eventThread(@Nullable Object value) {
        if (value != lastThread) {
            lastThreadId = thread(value);
            lastThread = value;
        }
        return lastThreadId;
    }

    int thread(@Nullable Object value) {
        return value instanceof RecordedThread thread ? idOf(thread, threads, JdkValues::newThread) : 0;
    }

    private int newThread(RecordedThread thread) {
        String name = thread.getJavaName() != null ? thread.getJavaName() : thread.getOSName();
        return data.thread(name, thread.getJavaThreadId(), thread.getOSThreadId(), thread.isVirtual());
    }

    int stack(@Nullable Object value) {
        return value instanceof RecordedStackTrace stack ? idOf(stack, stacks, JdkValues::intern) : 0;
    }

    private int intern(RecordedStackTrace stack) {
        List<RecordedFrame> frames = stack.getFrames();
        return data.stack(frames.size(), stack.isTruncated(), depth -> frame(frames.get(depth)));
    }

    private int frame(RecordedFrame frame) {
        hasLines = hasLines || frame.hasField("lineNumber");
        RecordedMethod method = frame.getValue("method");
        int id = method == null ? data.method(null, null, null) : idOf(method, methods, JdkValues::newMethod);
        return data.frame(id, hasLines ? frame.<Integer>getValue("lineNumber") : 0);
    }

    private int newMethod(RecordedMethod method) {
        return data.method(className(method.getType()), method.getName(), method.getDescriptor());
    }

    /** The function is given this object, and captures nothing, so that a look-up allocates nothing. */
    private <T extends RecordedObject> int idOf(
            T constant, Object2IntOpenHashMap<Object> ids, ToIntBiFunction<JdkValues, T> newId) {
        int id = ids.getOrDefault(constant, -1);
        if (id < 0) {
            id = newId.applyAsInt(this, constant);
            ids.put(constant, id);
        }
        return id;
    }

    int text(@Nullable Object value) {
        if (value instanceof RecordedClass type) {
            return idOf(type, classes, (values, named) -> values.data.text(className(named)));
        }
        return data.text(value instanceof String text ? text : describe(value, 0));
    }

    void export(RecordedEvent event) {
        if (member(event, "exportedPackage") instanceof RecordedObject exported
                && string(exported, "name") instanceof String name
                && !name.isEmpty()) {
            data.modules()
                    .export(
                            module(member(exported, "module")),
                            name,
                            member(event, "targetModule") instanceof RecordedObject target ? module(target) : null);
        }
    }

    void read(RecordedEvent event) {
        data.modules().read(module(member(event, "source")), module(member(event, "requiredModule")));
    }

    /** Follows an old object's referrers to its root. */
    int rootPath(RecordedEvent event) {
        RootPath path = new RootPath();
        Object object = member(event, "object");
        while (!path.isFull()
                && object instanceof RecordedObject held
                && member(held, "referrer") instanceof RecordedObject reference) {
            object = member(reference, "object");
            if (object instanceof RecordedObject owner) {
                addLink(path, owner, reference);
            }
        }
        if (member(event, "root") instanceof RecordedObject root) {
            path.addRoot(string(root, "system"), string(root, "type"), string(root, "description"));
        }
        return path.intern(data.symbols());
    }

    private static void addLink(RootPath path, RecordedObject owner, RecordedObject reference) {
        int skipped = number(reference, "skip");
        if (member(reference, "array") instanceof RecordedObject array) {
            path.addElement(typeOf(owner), number(array, "index"), number(array, "size"), skipped);
        } else {
            String field = member(reference, "field") instanceof RecordedObject named ? string(named, "name") : null;
            path.addField(typeOf(owner), string(owner, "description"), field, skipped);
        }
    }

    private static @Nullable String typeOf(RecordedObject object) {
        return member(object, "type") instanceof RecordedClass type ? className(type) : null;
    }

    private static int number(RecordedObject object, String field) {
        return member(object, field) instanceof Number number ? number.intValue() : 0;
    }

    private String module(@Nullable Object value) {
        return value instanceof RecordedObject module
                ? data.modules()
                        .module(
                                string(module, "name"),
                                string(module, "version"),
                                loaderName(member(module, "classLoader")),
                                string(module, "location"))
                : data.modules().module(null);
    }

    private static @Nullable String describe(@Nullable Object value, int depth) {
        return switch (value) {
            case null -> null;
            case RecordedClass type -> className(type);
            case RecordedMethod method -> className(method.getType()) + "." + method.getName();
            case RecordedClassLoader loader -> loaderName(loader);
            case RecordedThread thread -> thread.getJavaName();
            case RecordedObject old when old.hasField("referrer") -> typeOf(old);
            case RecordedObject root
            when root.hasField("system") && root.hasField("type") && root.hasField("description") ->
                RootPath.root(string(root, "system"), string(root, "type"), string(root, "description"))
                        .qualifiedName();
            case RecordedObject named
            when named.hasField("name") -> {
                String name = string(named, "name");
                yield name != null && named.hasField("exported") ? name.replace('/', '.') : name;
            }
            case RecordedObject struct ->
                depth == DEEPEST_STRUCTURE
                        ? "…"
                        : struct.getFields().stream()
                                .map(ValueDescriptor::getName)
                                .map(name -> name + "=" + describe(struct.getValue(name), depth + 1))
                                .collect(Collectors.joining(", ", "{", "}"));
            case Object[] array ->
                depth == DEEPEST_STRUCTURE
                        ? "…"
                        : Arrays.stream(array)
                                .map(item -> String.valueOf(describe(item, depth + 1)))
                                .collect(Collectors.joining(", ", "[", "]"));
            default -> value.toString();
        };
    }

    static @Nullable String className(@Nullable RecordedClass type) {
        String name = type == null ? null : string(type, "name");
        if (name == null || name.isEmpty() || name.endsWith("(unknownClass)")) {
            return null;
        }
        if (name.startsWith("[") && name.matches("\\[+([ZBCSIJFD]|L.+;)")) {
            name = arrayName(name);
        }
        return name.replace('/', '.');
    }

    /** Turns a descriptor such as "[[I" into "int[][]". */
    private static String arrayName(String descriptor) {
        int dimensions = descriptor.lastIndexOf('[') + 1;
        String element = descriptor.endsWith(";")
                ? descriptor.substring(dimensions + 1, descriptor.length() - 1)
                : ClassDesc.ofDescriptor(descriptor.substring(dimensions)).displayName();
        return element + "[]".repeat(dimensions);
    }

    /** OpenJ9 gives every nameless loader one misspelt name, which therefore says nothing. */
    private static @Nullable String loaderName(@Nullable Object value) {
        if (!(value instanceof RecordedClassLoader loader)) {
            return null;
        }
        String name = string(loader, "name");
        return name == null || name.isEmpty() || name.equals("boostrapClassLoader")
                ? className(loader.getType())
                : name;
    }

    private static @Nullable String string(RecordedObject object, String field) {
        return member(object, field) instanceof String text && !text.equals("(nullString)") ? text : null;
    }

    private static @Nullable Object member(RecordedObject object, String field) {
        return object.hasField(field) ? object.getValue(field) : null;
    }
}
