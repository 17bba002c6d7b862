package contrail.model.threads.waits;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Tells the JDK, libraries and the user's own code apart in one recording's stacks. */
public final class CodeOwners {
    /** A method with such a name only wraps a wait, so its caller says more. */
    private static final Pattern HELPER = Pattern.compile(
            "(sleep|pause|nap|delay|snooze|doze|park|spin|burn)(Quietly|Uninterruptibly|For|Ms|Millis|Seconds|Nanos)?|[a-z]+Sleep|\\w+Uninterruptibly|sleep\\w+");

    private static final Pattern GENERATED =
            Pattern.compile("\\$\\$Lambda|\\$Proxy|\\$\\$\\w*(CGLIB|Enhancer|FastClass)|GeneratedMethodAccessor");

    private static final int LONGEST_DOMAIN = 3;

    private final Map<Method, Set<KnownFrames>> lists = new ConcurrentHashMap<>();

    /** The start of the main class's package, as in "com.acme."; empty if there is none. */
    private final String mainPackage;

    private final MyCode chosen;

    private CodeOwners(Recording recording) {
        chosen = recording.facts().one(MyCode.KEY, MyCode.NONE);
        String command = requireNonNullElse(recording.origin().mainArguments(), "")
                .strip()
                .split("\\s", -1)[0];
        String mainClass = command.substring(command.indexOf('/') + 1);
        boolean isClass =
                mainClass.matches("([a-z_]\\w*\\.)+[A-Z][\\w$]*") && isUnlisted(new Method(mainClass, "main", ""));
        // A short first part is a domain such as "com", which the owner's name follows.
        int parts = mainClass.indexOf('.') <= LONGEST_DOMAIN ? 2 : 1;
        mainPackage = isClass ? packageRoot(mainClass, parts) : "";
    }

    public static CodeOwners of(Recording recording) {
        return recording.index(CodeOwners.class, CodeOwners::new);
    }

    /** At most so many parts of the class's package, with a dot after each. */
    public static String packageRoot(String className, int parts) {
        int end = 0;
        for (int part = 0; part < parts && className.indexOf('.', end) >= 0; part++) {
            end = className.indexOf('.', end) + 1;
        }
        return className.substring(0, end);
    }

    public boolean is(KnownFrames list, Method method) {
        return lists.computeIfAbsent(method, KnownFrames::of).contains(list);
    }

    public boolean has(KnownFrames list, List<Frame> stack) {
        return stack.stream().anyMatch(frame -> is(list, frame.method()));
    }

    /** The frames outside the JDK, innermost first, without generated ones and without helpers that only wait. */
    public List<Frame> outsideJdk(List<Frame> stack) {
        List<Frame> frames = new ArrayList<>();
        for (Frame frame : stack) {
            Method method = frame.method();
            if (!is(KnownFrames.JDK, method)
                    && !(method.className().contains("$")
                            && GENERATED.matcher(method.className()).find())) {
                frames.add(frame);
            }
        }
        while (frames.size() > 1
                && HELPER.matcher(frames.getFirst().method().name()).matches()) {
            frames.removeFirst();
        }
        return frames;
    }

    /** The user's own methods, innermost first: those that they chose, or else those of the main class's package, or else those in no known library. */
    public List<Method> own(List<Frame> stack) {
        if (!chosen.isEmpty()) {
            return outsideJdk(stack).stream()
                    .map(frame -> withoutOverload(frame.method()))
                    .filter(method -> chosen.isMine(method.qualifiedName()))
                    .distinct()
                    .toList();
        }
        List<Method> unlisted = outsideJdk(stack).stream()
                .map(Frame::method)
                .filter(this::isUnlisted)
                .map(CodeOwners::withoutOverload)
                .distinct()
                .toList();
        List<Method> inMainPackage = unlisted.stream()
                .filter(method -> method.className().startsWith(mainPackage))
                .toList();
        return inMainPackage.isEmpty() ? unlisted : inMainPackage;
    }

    /** Overloads count as one method, and thread dumps do not tell them apart. */
    public static Method withoutOverload(Method method) {
        return method.descriptor().isEmpty() ? method : new Method(method.className(), method.name(), "");
    }

    private boolean isUnlisted(Method method) {
        return !is(KnownFrames.JDK, method) && !is(KnownFrames.LIBRARY, method);
    }
}
