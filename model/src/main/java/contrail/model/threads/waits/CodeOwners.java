package contrail.model.threads.waits;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    private static final Pattern CLASS_NAME =
            Pattern.compile("([\\p{L}_][\\p{L}\\p{N}_]*\\.)*\\p{Lu}[\\p{L}\\p{N}_$]*");

    /** A first part after which the owner's name follows. */
    private static final Pattern DOMAIN = Pattern.compile("com|org|net|edu|gov|dev|biz|info|[a-z]{2}");
    /** An owner of many unrelated projects, or a domain of two parts. One more part names the project. */
    private static final Pattern UMBRELLA = Pattern.compile(
            "org\\.(apache|eclipse|codehaus|openjdk|jetbrains)|(com|io)\\.(github|gitlab)|net\\.(sf|sourceforge)"
                    + "|com\\.(google|ibm|microsoft|alibaba|netflix|oracle)|[a-z]{2}\\.(co|com|org|ac|gov|edu|net)");

    /** What is known of a method. Stacks repeat few methods many times, so it is worked out once. */
    private record Traits(Set<KnownFrames> lists, boolean isWritten, Method withoutOverload) {
        static Traits of(Method method) {
            Set<KnownFrames> lists = KnownFrames.of(method);
            String className = method.className();
            boolean isWritten = !lists.contains(KnownFrames.JDK)
                    && !GENERATED.matcher(className).find();
            return new Traits(lists, isWritten, CodeOwners.withoutOverload(method));
        }
    }

    private final Map<Method, Traits> traits = new ConcurrentHashMap<>();

    /** The start of the main class's package, as in "com.acme."; empty if there is none. */
    private final String mainPackage;

    private final MyCode chosen;
    private final String command;

    private CodeOwners(Recording recording) {
        chosen = recording.facts().one(MyCode.class, MyCode.NONE);
        command = requireNonNullElse(recording.origin().mainArguments(), "")
                .strip()
                .split("\\s", 2)[0];
        mainPackage = startedClass()
                .filter(name -> name.contains(".") && isUnlisted(new Method(name, "main", "")))
                .map(name -> projectOf(name) + ".")
                .orElse("");
    }

    public static CodeOwners of(Recording recording) {
        return recording.index(CodeOwners.class, CodeOwners::new);
    }

    /** The class on the command line, unless that names a jar, or a launcher or server that runs other people's code. */
    public Optional<String> startedClass() {
        String name = command.substring(command.indexOf('/') + 1);
        Method main = new Method(name, "main", "");
        boolean isProgram =
                CLASS_NAME.matcher(name).matches() && !is(KnownFrames.JDK, main) && !is(KnownFrames.HOST, main);
        return isProgram ? Optional.of(name) : Optional.empty();
    }

    /** Whether the method lies outside the JDK, and its class is not generated. */
    public boolean isWritten(Method method) {
        return traitsOf(method).isWritten;
    }

    private Traits traitsOf(Method method) {
        Traits known = traits.get(method);
        return known != null ? known : traits.computeIfAbsent(method, Traits::of);
    }

    public boolean is(KnownFrames list, Method method) {
        return traitsOf(method).lists.contains(list);
    }

    public boolean has(KnownFrames list, List<Frame> stack) {
        for (Frame frame : stack) {
            if (is(list, frame.method())) {
                return true;
            }
        }
        return false;
    }

    /** The frames outside the JDK, innermost first, without generated ones and without helpers that only wait. */
    public List<Frame> outsideJdk(List<Frame> stack) {
        List<Frame> frames = new ArrayList<>(stack.size());
        for (Frame frame : stack) {
            if (isWritten(frame.method())) {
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
        Set<Method> methods = new ObjectLinkedOpenHashSet<>();
        boolean reachesMainPackage = false;
        for (Frame frame : outsideJdk(stack)) {
            Traits known = traitsOf(frame.method());
            Method method = known.withoutOverload;
            if (chosen.isEmpty() ? !known.lists.contains(KnownFrames.LIBRARY) : chosen.isMine(method.qualifiedName())) {
                methods.add(method);
                reachesMainPackage |= method.className().startsWith(mainPackage);
            }
        }
        if (chosen.isEmpty() && reachesMainPackage && !mainPackage.isEmpty()) {
            methods.removeIf(method -> !method.className().startsWith(mainPackage));
        }
        return List.copyOf(methods);
    }

    /** Overloads count as one method, and thread dumps do not tell them apart. */
    public static Method withoutOverload(Method method) {
        return method.descriptor().isEmpty() ? method : new Method(method.className(), method.name(), "");
    }

    private boolean isUnlisted(Method method) {
        return !is(KnownFrames.JDK, method) && !is(KnownFrames.LIBRARY, method);
    }

    /** The part of a package's name that names its project, as in "com.acme" and "org.apache.kafka". */
    public static String projectOf(String className) {
        String packageName = Names.packageOf(className);
        if (packageName.isEmpty()) {
            return MyCode.DEFAULT_PACKAGE;
        }
        List<String> parts = List.of(packageName.split("\\.", -1));
        int length = DOMAIN.matcher(parts.getFirst()).matches() ? 2 : 1;
        if (parts.size() > 2
                && UMBRELLA.matcher(parts.get(0) + "." + parts.get(1)).matches()) {
            length = 3;
        }
        return String.join(".", parts.subList(0, Math.min(length, parts.size())));
    }
}
