package contrail.model.data.facts;

import contrail.model.data.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The packages that are the user's own. A recording has it as a fact once the user has chosen it. A prefix stands for a package with all below it, or for a class.
 *
 * @param prefixes in order of name, none of them below another
 */
public record MyCode(List<String> prefixes) implements Fact.Timeless {

    /** The prefix that stands for the classes in no package. */
    public static final String DEFAULT_PACKAGE = "(default)";

    public static final MyCode NONE = new MyCode(List.of());

    private static final Pattern PREFIX = Pattern.compile("[\\p{L}_$][\\p{L}\\p{N}_$.]*");

    public MyCode {
        List<String> given = prefixes;
        prefixes = given.stream()
                .filter(prefix -> given.stream().noneMatch(other -> isBelow(prefix, other)))
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * Reads prefixes with commas or spaces between them. Each may end in a dot and a star.
     *
     * @throws IllegalArgumentException if one is not the name of a package or class
     */
    public static MyCode parse(String text) {
        List<String> prefixes = new ArrayList<>();
        for (String word : text.split("[,;\\s]+", -1)) {
            String prefix = word.replaceFirst("\\.\\*{0,2}$", "");
            if (prefix.equals(DEFAULT_PACKAGE) || PREFIX.matcher(prefix).matches()) {
                prefixes.add(prefix);
            } else if (!word.isEmpty()) {
                throw new IllegalArgumentException("\"" + word + "\" is not the name of a package.");
            }
        }
        return new MyCode(prefixes);
    }

    /** Takes a method's name with its class and package. */
    public boolean isMine(String qualifiedName) {
        for (String prefix : prefixes) {
            boolean matches =
                    prefix.equals(DEFAULT_PACKAGE) ? isInDefaultPackage(qualifiedName) : isBelow(qualifiedName, prefix);
            if (matches) {
                return true;
            }
        }
        return false;
    }

    /** Whether all of the package is the user's. */
    public boolean covers(String packageName) {
        return prefixes.stream().anyMatch(prefix -> prefix.equals(packageName) || isBelow(packageName, prefix));
    }

    @Override
    public boolean isEmpty() {
        return prefixes.isEmpty();
    }

    /** The form that {@link #parse} reads. */
    public String text() {
        return String.join(", ", prefixes);
    }

    private static boolean isBelow(String name, String prefix) {
        if (name.length() <= prefix.length() || !name.startsWith(prefix)) {
            return false;
        }
        char next = name.charAt(prefix.length());
        return next == '.' || next == '$';
    }

    /** The capital tells a class from a native name with a dot, such as "libjvm.so". */
    private static boolean isInDefaultPackage(String qualifiedName) {
        int dot = qualifiedName.lastIndexOf('.');
        if (dot <= 0 || !Character.isUpperCase(qualifiedName.charAt(0)) || qualifiedName.contains("::")) {
            return false;
        }
        String className = qualifiedName.substring(0, dot);
        return Names.simple(className).equals(className);
    }
}
