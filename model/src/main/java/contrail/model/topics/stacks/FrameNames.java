package contrail.model.topics.stacks;

import contrail.model.data.table.Method;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Names of methods that are the same in every run. A class that is generated while the program runs loses the address,
 * counter or hash that the VM or the library gave it. The number in {@code lambda$run$0} is the compiler's, and stays.
 */
public final class FrameNames {
    /** Replaces what the pattern finds. */
    private record Rule(Pattern pattern, String replacement) {
        Rule(String regex, String replacement) {
            this(Pattern.compile(regex), replacement);
        }
    }

    /** async-profiler marks a native function with a return type that no Java method can have. */
    private static final String NATIVE_DESCRIPTOR_END = ")L;";

    /** No rule applies to a name without one of these. */
    private static final Pattern HINT = Pattern.compile("[0-9$]|\\.(?:so|dylib|dll)$");

    private static final List<Rule> CLASS_RULES = List.of(
            // Profilers give a native function's library as its class. Its file may be named by version or by chance.
            new Rule("^[^/]*\\.(?:so(?:\\.\\d++)*+|dylib|dll)$", ""),
            // Lambdas. Every VM and version has its own kind of suffix.
            new Rule("(\\$\\$Lambda)[$/.+].*", "$1"),
            new Rule("(LambdaForm\\$[A-Z]++)[0-9/.+].*", "$1"),
            // Other hidden classes end in an address, a hash code, or both.
            new Rule("[/.+](?:0x\\p{XDigit}++|0\\p{XDigit}{7,15}+|\\d{6,10}+)(?:[/.]\\d++)?$", ""),
            // The JDK's proxies, their modules, and the accessors of reflection.
            new Rule("(jdk\\.proxy)\\d++(?=\\.)", "$1"),
            new Rule("(\\$Proxy)\\d++$", "$1"),
            new Rule("(\\.Generated(?:Method|Constructor|SerializationConstructor)Accessor)\\d++$", "$1"),
            // CGLIB, also as Spring and Guice use it.
            new Rule("(CGLIB|ByGuice|\\$\\$FastClass)\\$\\$-?\\p{XDigit}++(?:_\\d++)?(?=\\$|$)", "$1"),
            // Byte Buddy, also as Hibernate and Mockito use it.
            new Rule(
                    "(\\$(?:ByteBuddy|Hibernate(?:Proxy|BasicProxy|Instantiator|AccessOptimizer)|MockitoMock|auxiliary))\\$(?!auxiliary)\\w++",
                    "$1"),
            new Rule("(_\\$\\$_(?:jvst|javassist))\\w++$", "$1"));

    private static final List<Rule> METHOD_RULES =
            List.of(new Rule("^(CGLIB\\$.+)\\$\\d++$", "$1"), new Rule("(\\$(?:accessor|original))\\$\\w++", "$1"));

    private FrameNames() {}

    /** As in "shop.Cart$$Lambda.run". */
    public static String of(Method method) {
        return stable(method).qualifiedName();
    }

    /** Takes a name in the form "package.Class.method". */
    public static String of(String qualifiedName) {
        int dot = qualifiedName.lastIndexOf('.');
        if (dot <= 0) {
            return qualifiedName;
        }
        return of(new Method(qualifiedName.substring(0, dot), qualifiedName.substring(dot + 1), ""));
    }

    /** The method under its stable names. */
    public static Method stable(Method method) {
        String className =
                method.descriptor().endsWith(NATIVE_DESCRIPTOR_END) ? "" : applied(CLASS_RULES, method.className());
        return new Method(className, applied(METHOD_RULES, method.name()), method.descriptor());
    }

    private static String applied(List<Rule> rules, String name) {
        if (!HINT.matcher(name).find()) {
            return name;
        }
        String result = name;
        for (Rule rule : rules) {
            result = rule.pattern.matcher(result).replaceAll(rule.replacement);
        }
        return result;
    }
}
