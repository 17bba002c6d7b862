package contrail.model.topics.stacks;

import contrail.model.data.facts.MyCode;
import java.util.List;
import java.util.regex.Pattern;

/** Whose code a method is. */
public enum CodeKind {
    MINE,
    LIBRARY,
    JDK,
    NATIVE;

    private static final List<String> JDK_PREFIXES =
            List.of("java.", "jdk.", "sun.", "javax.", "com.sun.", "openj9.", "com.ibm.oti.");
    /** Profilers give a native function's library in place of a class. */
    private static final Pattern NATIVE_LIBRARY =
            Pattern.compile("(lib|ld)[\\w+.-]*?\\.(so|dylib)\\.|[\\w+-]+\\.(so|dll)\\.[^.]*$|/");

    /** Takes a method's name with its class and package. */
    public static CodeKind of(String qualifiedName, MyCode myCode) {
        if (isNative(qualifiedName)) {
            return NATIVE;
        } else if (myCode.isMine(qualifiedName)) {
            return MINE;
        }
        return JDK_PREFIXES.stream().anyMatch(qualifiedName::startsWith) ? JDK : LIBRARY;
    }

    /** Also true of a name in brackets, which stands for something other than a method. */
    public static boolean isNative(String qualifiedName) {
        return !qualifiedName.contains(".")
                || qualifiedName.contains("::")
                || qualifiedName.startsWith("[")
                || NATIVE_LIBRARY.matcher(qualifiedName).lookingAt();
    }
}
