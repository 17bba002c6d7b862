package contrail.model.topics.exceptions;

import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What was thrown, and where.
 *
 * @param type the class; null if it is not recorded, as are the methods
 * @param method the one that made the exception, past the exception's own constructors and factories
 * @param caller the innermost of the user's own methods from there on
 */
public record ThrowSite(
        @Nullable String type,
        @Nullable Method method,
        @Nullable Method caller) {
    /** What the JVM and frameworks throw as they probe for classes, members and libraries. */
    private static final Set<String> LOOKUP_MISSES = Set.of(
            "java.lang.ClassNotFoundException",
            "java.lang.NoClassDefFoundError",
            "java.lang.NoSuchMethodException",
            "java.lang.NoSuchMethodError",
            "java.lang.NoSuchFieldException",
            "java.lang.NoSuchFieldError",
            "java.lang.IncompatibleClassChangeError",
            "java.lang.UnsatisfiedLinkError");

    private static final Pattern THROWABLE_NAME = Pattern.compile(".*(Exception|Error|Throwable)");
    private static final Pattern BASE_CLASS =
            Pattern.compile("java\\.lang\\.(Throwable|Error|Exception|RuntimeException)");

    public static ThrowSite of(@Nullable String type, List<Frame> stack, CodeOwners owners) {
        List<Frame> rest = fromSite(type, stack);
        Method method = rest.isEmpty()
                ? null
                : CodeOwners.withoutOverload(rest.getFirst().method());
        return new ThrowSite(type, method, owners.own(rest).stream().findFirst().orElse(null));
    }

    public static boolean isLookupMiss(@Nullable String type) {
        return type != null && LOOKUP_MISSES.contains(type);
    }

    /** The stack without the frames that only build the exception. */
    public static List<Frame> fromSite(@Nullable String type, List<Frame> stack) {
        int site = 0;
        int at = firstConstructor(stack);
        while (at < stack.size() && isConstructor(stack.get(at))) {
            String owner = className(stack, at);
            at++;
            if (owner.equals(type) || THROWABLE_NAME.matcher(owner).matches()) {
                site = at;
            }
        }
        while (site < stack.size() && className(stack, site).equals(type)) {
            site++;
        }
        return stack.subList(site, stack.size());
    }

    /** The class that a sampled stack is constructing, going by the names; null if it is not inside Throwable's constructor. */
    static @Nullable String classUnderConstruction(List<Frame> stack) {
        int at = firstConstructor(stack);
        if (stack.isEmpty() || !isThrowableConstructor(stack.get(at).method())) {
            return null;
        }
        String type = className(stack, at);
        for (; at < stack.size() && isConstructor(stack.get(at)); at++) {
            String owner = className(stack, at);
            if (!THROWABLE_NAME.matcher(owner).matches()
                    && !BASE_CLASS.matcher(type).matches()) {
                break;
            }
            type = owner;
        }
        return type;
    }

    static boolean isThrowableConstructor(Method method) {
        return method.name().equals("<init>") && method.className().equals("java.lang.Throwable");
    }

    /** Where Throwable's constructor is, or else the top. */
    private static int firstConstructor(List<Frame> stack) {
        return IntStream.range(0, stack.size())
                .filter(at -> isThrowableConstructor(stack.get(at).method()))
                .findFirst()
                .orElse(0);
    }

    private static boolean isConstructor(Frame frame) {
        return frame.method().name().equals("<init>");
    }

    private static String className(List<Frame> stack, int at) {
        return stack.get(at).method().className();
    }
}
