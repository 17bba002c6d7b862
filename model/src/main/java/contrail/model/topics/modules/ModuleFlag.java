package contrail.model.topics.modules;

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
