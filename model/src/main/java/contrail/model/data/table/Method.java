package contrail.model.data.table;

import contrail.model.data.text.Names;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A method on a stack.
 *
 * @param className with dots; empty for native code outside any class
 * @param descriptor the JVM descriptor, or empty if not recorded
 */
public record Method(String className, String name, String descriptor) {
    /** Stands at the root of a stack whose outer frames were cut off. */
    public static final Method TRUNCATED = new Method("", "[truncated stack]", "");

    private static final Pattern ANONYMOUS_CLASS = Pattern.compile("(\\$\\d+)+$");
    private static final Pattern LAMBDA = Pattern.compile("\\.lambda\\$(\\w+)\\$\\d+$");

    /** Takes the form that {@link #qualifiedName} gives. A name in brackets stands for no method, and stays whole. */
    public static Method named(String qualifiedName) {
        int dot = qualifiedName.startsWith("[") ? -1 : qualifiedName.lastIndexOf('.');
        return new Method(qualifiedName.substring(0, Math.max(0, dot)), qualifiedName.substring(dot + 1), "");
    }

    public String qualifiedName() {
        return className.isEmpty() ? name : className + "." + name;
    }

    /** Without the package. */
    public String shortName() {
        return className.isEmpty() ? name : Names.simple(className) + "." + name;
    }

    /** As a programmer knows it: without the package, and a lambda by the method that it stands in. */
    public String sourceName() {
        String namedClass = ANONYMOUS_CLASS.matcher(className).replaceFirst("");
        String owner = className.isEmpty() ? "" : Names.shortest(namedClass) + ".";
        return LAMBDA.matcher(owner + name).replaceFirst(".$1");
    }

    /** For a table's cell, which is null where there is no method. */
    public static @Nullable String qualified(@Nullable Method method) {
        return method == null ? null : method.qualifiedName();
    }

    /** Analyses look methods up millions of times, and a record's own two methods are slow until they are compiled. */
    @Override
    public int hashCode() {
        return (31 * className.hashCode() + name.hashCode()) * 31 + descriptor.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Method method
                && name.equals(method.name)
                && className.equals(method.className)
                && descriptor.equals(method.descriptor);
    }
}
