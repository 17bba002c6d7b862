package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.table.Field;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmc.common.IMCClassLoader;
import org.openjdk.jmc.common.IMCFrame;
import org.openjdk.jmc.common.IMCMethod;
import org.openjdk.jmc.common.IMCModule;
import org.openjdk.jmc.common.IMCOldObject;
import org.openjdk.jmc.common.IMCOldObjectArray;
import org.openjdk.jmc.common.IMCOldObjectGcRoot;
import org.openjdk.jmc.common.IMCPackage;
import org.openjdk.jmc.common.IMCStackTrace;
import org.openjdk.jmc.common.IMCThread;
import org.openjdk.jmc.common.IMCType;
import org.openjdk.jmc.common.unit.ContentType;
import org.openjdk.jmc.common.unit.IQuantity;
import org.openjdk.jmc.common.unit.UnitLookup;
import org.openjdk.jmc.common.util.LabeledIdentifier;

/** Turns the values of Mission Control's parser into cells. */
final class JmcValues {
    private final ChunkData data;
    private final IdentityHashMap<Object, Integer> ids = new IdentityHashMap<>();

    JmcValues(ChunkData data) {
        this.data = data;
    }

    static Field.Type typeOf(String name, ContentType<?> content) {
        return switch (content.getIdentifier()) {
            case "timestamp" -> Field.Type.TIME;
            case "timespan" -> Field.Type.DURATION;
            case "percentage" -> Field.Type.FRACTION;
            case "frequency" -> Field.Type.HERTZ;
            case "memory" -> Field.Type.BYTES;
            case "address" -> Field.Type.ADDRESS;
            // This parser does not say which plain numbers are whole.
            case "number" ->
                name.matches("(?i).*(weight|rate|ratio|average)") ? Field.Type.DECIMAL : Field.Type.INTEGER;
            case "raw number", "raw long", "count", "index", "identifier" -> Field.Type.INTEGER;
            case "boolean" -> Field.Type.BOOLEAN;
            case "thread" -> Field.Type.THREAD;
            case "stacktrace" -> Field.Type.STACK;
            default -> Field.Type.TEXT;
        };
    }

    long cell(Field.Type type, @Nullable Object value) {
        return switch (value) {
            case null -> type.absent();
            case IMCThread thread
            when type == Field.Type.THREAD ->
                ids.computeIfAbsent(
                        thread,
                        _ -> data.thread(
                                thread.getThreadName(), requireNonNullElse(thread.getThreadId(), 0L), 0, false));
            case IMCStackTrace stack when type == Field.Type.STACK -> ids.computeIfAbsent(stack, _ -> stack(stack));
            case Object any when type == Field.Type.TEXT -> data.text(text(any));
            case Boolean flag when type == Field.Type.BOOLEAN -> flag ? 1 : 0;
            case IQuantity quantity ->
                switch (type) {
                    case TIME -> quantity.clampedLongValueIn(UnitLookup.EPOCH_NS);
                    case DURATION -> quantity.clampedLongValueIn(UnitLookup.NANOSECOND);
                    case BYTES -> quantity.clampedLongValueIn(UnitLookup.BYTE);
                    case FRACTION -> Double.doubleToRawLongBits(quantity.doubleValueIn(UnitLookup.PERCENT_UNITY));
                    case DECIMAL, HERTZ -> Double.doubleToRawLongBits(quantity.doubleValue());
                    case INTEGER, ADDRESS -> quantity.longValue();
                    default -> type.absent();
                };
            case Number number when type == Field.Type.INTEGER -> number.longValue();
            default -> type.absent();
        };
    }

    void export(@Nullable Object exported, @Nullable Object target) {
        if (exported instanceof IMCPackage named
                && named.getName() != null
                && !named.getName().isEmpty()) {
            data.modules().export(module(named.getModule()), named.getName(), target == null ? null : module(target));
        }
    }

    void read(@Nullable Object source, @Nullable Object required) {
        data.modules().read(module(source), module(required));
    }

    /** Follows an old object's referrers to its root. */
    int rootPath(@Nullable Object object, @Nullable Object root) {
        RootPath path = new RootPath();
        Object next = object;
        while (!path.isFull()
                && next instanceof IMCOldObject held
                && held.getReferrer() instanceof IMCOldObject owner) {
            if (held.getReferrerArray() instanceof IMCOldObjectArray array) {
                path.addElement(
                        text(owner),
                        requireNonNullElse(array.getIndex(), 0L),
                        requireNonNullElse(array.getSize(), 0L),
                        held.getReferrerSkip());
            } else {
                String field = held.getReferrerField() == null
                        ? null
                        : held.getReferrerField().getName();
                path.addField(text(owner), owner.getDescription(), field, held.getReferrerSkip());
            }
            next = owner;
        }
        if (root instanceof IMCOldObjectGcRoot known) {
            path.addRoot(known.getSystem(), known.getType(), known.getDescription());
        }
        return path.intern(data.symbols());
    }

    private String module(@Nullable Object value) {
        return value instanceof IMCModule module
                ? data.modules()
                        .module(
                                module.getName(),
                                module.getVersion(),
                                text(module.getClassLoader()),
                                module.getLocation())
                : data.modules().module(null);
    }

    private int stack(IMCStackTrace stack) {
        List<? extends IMCFrame> frames = stack.getFrames();
        boolean truncated = stack.getTruncationState().isTruncated();
        return data.stack(frames.size(), truncated, depth -> frame(frames.get(depth)));
    }

    private int frame(IMCFrame frame) {
        IMCMethod method = frame.getMethod();
        int id = method == null
                ? data.method(null, null, null)
                : data.method(text(method.getType()), method.getMethodName(), method.getFormalDescriptor());
        return data.frame(id, requireNonNullElse(frame.getFrameLineNumber(), 0));
    }

    private static @Nullable String text(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case IMCType type -> type.getFullName();
            case IMCMethod method -> text(method.getType()) + "." + method.getMethodName();
            case IMCPackage named -> named.getName();
            case IMCOldObject object -> text(object.getType());
            case IMCOldObjectGcRoot root ->
                RootPath.root(root.getSystem(), root.getType(), root.getDescription())
                        .qualifiedName();
            case IMCModule module -> module.getName();
            case IMCClassLoader loader ->
                loader.getName() == null || loader.getName().isEmpty() ? text(loader.getType()) : loader.getName();
            case LabeledIdentifier type -> type.getInterfaceId();
            case Object[] array -> Arrays.deepToString(array);
            default -> value.toString();
        };
    }
}
