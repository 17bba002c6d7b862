package contrail.model.topics.modules;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.facts.ModuleExports;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One edge that a JVM argument adds.
 *
 * @param option "add-exports", "add-opens" or "add-reads"
 * @param packageName null for a read
 */
public record ModuleFlag(
        String option, String module, @Nullable String packageName, String target) {
    private static final Pattern FLAG = Pattern.compile("(?<!\\S)--(?<option>add-(?:exports|opens|reads))[= ]"
            + "(?<module>[^\\s/=]+)(?:/(?<package>[^\\s=]+))?=(?<targets>\\S+)");

    private static final Pattern REFUSAL = Pattern.compile(
            "module\\s+(?<module>[\\w.]+)\\s+does\\s+not\\s+\\W?(?<verb>open|export|read)s?\\s+(?:(?<package>[\\w.]+)\\W?\\s+to\\s+)?(?:unnamed|module\\s+(?<target>[\\w.]*\\w))");

    /** The arguments that the messages of an InaccessibleObjectException or an IllegalAccessError ask for. */
    public static List<ModuleFlag> missingIn(String errors) {
        return REFUSAL.matcher(errors)
                .results()
                .map(match -> new ModuleFlag(
                        "add-" + match.group("verb") + "s",
                        match.group("module"),
                        match.group("package"),
                        requireNonNullElse(match.group("target"), ModuleExports.ALL_UNNAMED)))
                .distinct()
                .toList();
    }

    static List<ModuleFlag> parse(String jvmArguments) {
        return FLAG.matcher(jvmArguments)
                .results()
                .flatMap(flag -> Arrays.stream(flag.group("targets").split(","))
                        .map(target -> new ModuleFlag(
                                flag.group("option"), flag.group("module"), flag.group("package"), target)))
                .distinct()
                .toList();
    }

    @Override
    public String toString() {
        return "--" + option + " " + module + (packageName == null ? "" : "/" + packageName) + "=" + target;
    }
}
