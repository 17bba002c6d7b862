package contrail.model.diagnosis.compare;

import contrail.model.data.table.Method;
import contrail.model.topics.stacks.FrameNames;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names that are the same in two runs, and in two builds of a program. */
public final class StableNames {
    /** The compiler numbers a class's lambdas in order, so a new one renumbers those after it. */
    private static final Pattern LAMBDA_NUMBER = Pattern.compile("(lambda\\$[^$]*+)(?:\\$\\p{XDigit}{8})?\\$\\d++");

    private static final Pattern WORD = Pattern.compile("[\\p{Alnum}]++");
    private static final Pattern DIGITS = Pattern.compile("\\d++");
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern RANDOM_WORD =
            Pattern.compile("\\p{XDigit}{8,}+|(?=.*\\d.*\\d)(?=.*[a-z])(?=.*[A-Z]).{6,}");
    private static final Pattern PORT = Pattern.compile(":(\\d{1,5})$");
    /** Systems hand out ports from here on. */
    private static final int FIRST_EPHEMERAL_PORT = 32_768;

    private StableNames() {}

    /** Also without its overload. */
    static Method method(Method method) {
        Method stable = FrameNames.stable(method);
        return new Method(stable.className(), withoutLambdaNumber(stable.name()), "");
    }

    static String method(String qualifiedName) {
        return withoutLambdaNumber(FrameNames.of(qualifiedName));
    }

    static String className(String name) {
        return FrameNames.stable(new Method(name, "", "")).className();
    }

    /** A port that the system chose becomes a star. */
    public static String peer(String hostAndPort) {
        Matcher port = PORT.matcher(hostAndPort);
        boolean ephemeral = port.find() && Integer.parseInt(port.group(1)) >= FIRST_EPHEMERAL_PORT;
        return ephemeral ? port.replaceFirst(":*") : hostAndPort;
    }

    /** Numbers and random words become stars, as in "/tmp/upload*.tmp". */
    public static String path(String path) {
        return WORD.matcher(UUID.matcher(path).replaceAll("*"))
                .replaceAll(word -> RANDOM_WORD.matcher(word.group()).matches()
                        ? "*"
                        : DIGITS.matcher(word.group()).replaceAll("*"));
    }

    private static String withoutLambdaNumber(String name) {
        return name.contains("lambda$") ? LAMBDA_NUMBER.matcher(name).replaceAll("$1") : name;
    }
}
