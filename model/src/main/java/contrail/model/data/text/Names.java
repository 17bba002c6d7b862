package contrail.model.data.text;

import java.util.Locale;
import java.util.regex.Pattern;

/** Short forms and ordering of the names that recordings hold. */
public final class Names {
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private static final int LONGEST_IN_SENTENCE = 60;

    private Names() {}

    /** Short enough for a sentence. Some servers put a whole request into a thread's name. Mask the name first. */
    public static String cut(String whole) {
        // Every thread of WebLogic names its queue.
        String name = whole.contains(" for queue: ") ? whole.substring(0, whole.indexOf(" for queue: ")) : whole;
        boolean fits = name.codePointCount(0, name.length()) <= LONGEST_IN_SENTENCE;
        if (fits) {
            return name;
        }
        // The beginning of a token would not be known for one later.
        String harmless = HarmlessWords.of(name);
        int kept = Math.min(LONGEST_IN_SENTENCE, harmless.codePointCount(0, harmless.length()));
        int end = harmless.offsetByCodePoints(0, kept);
        return end == harmless.length() ? harmless : harmless.substring(0, end) + "…";
    }

    /** A class name without its package. */
    public static String simple(String className) {
        int lambda = className.indexOf("$$Lambda");
        return className.substring(className.lastIndexOf('.', lambda < 0 ? className.length() : lambda) + 1);
    }

    /** Also without its outer class, except in the JDK, where inner names such as "Sync" say little. */
    public static String shortest(String className) {
        String inner = className.substring(className.lastIndexOf('$') + 1);
        boolean isNamedInnerClass =
                inner.length() < className.length() && !inner.isEmpty() && Character.isLetter(inner.charAt(0));
        return isNamedInnerClass && !className.startsWith("java.") ? inner : simple(className);
    }

    /** A method's qualified name without its package. */
    public static String simpleMethod(String qualifiedName) {
        int dot = qualifiedName.lastIndexOf('.');
        return dot < 0 ? qualifiedName : simple(qualifiedName.substring(0, dot)) + qualifiedName.substring(dot);
    }

    /** Whether the name holds the text, in any case. */
    public static boolean contains(String name, String text) {
        for (int at = 0; at + text.length() <= name.length(); at++) {
            if (name.regionMatches(true, at, text, 0, text.length())) {
                return true;
            }
        }
        return false;
    }

    /** The pool that a thread's name suggests: its last number becomes a star. */
    public static String pool(String threadName) {
        int end = threadName.length();
        while (end > 0 && !isDigit(threadName.charAt(end - 1))) {
            end--;
        }
        int start = end;
        while (start > 0 && isDigit(threadName.charAt(start - 1))) {
            start--;
        }
        return end == 0 ? threadName : threadName.substring(0, start) + "*" + threadName.substring(end);
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    /** A key that sorts "worker-2" before "worker-10", and ignores case. */
    public static String sortKey(String name) {
        return DIGITS.matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(number -> "0".repeat(Math.max(0, 12 - number.group().length())) + number.group());
    }

    /** The top-level class that an inner class, an anonymous class or a lambda is written in. */
    public static String outermostClass(String className) {
        int nameStart = className.length() - simple(className).length();
        int dollar = className.indexOf('$', nameStart + 1);
        return dollar < 0 ? className : className.substring(0, dollar);
    }

    /** A class's package; empty for the default package. */
    public static String packageOf(String className) {
        return className.substring(
                0, Math.max(0, className.length() - simple(className).length() - 1));
    }
}
