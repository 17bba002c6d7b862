package contrail.importers.meaning;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmSettings.Setting;
import contrail.model.data.text.Secrets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads flags and agents from a JVM's options, for the JVMs that list them in no other way. */
public final class JvmOptions {
    private static final String SOURCE = "Command line";
    private static final Pattern BEFORE_OPTION = Pattern.compile("\\s(?=-)");
    private static final Pattern AGENT =
            Pattern.compile("-(?:javaagent:|agentlib:|agentpath:|Xrun)((?<=Xrun)\\w+|[^=]+)[=:]?(.*)");
    private static final Pattern SWITCH = Pattern.compile("-XX:([+-])(\\w+)");
    private static final Pattern VALUED = Pattern.compile("(?:-XX:|(?=-X))([^=:]+)[=:](.*)");
    private static final Pattern SIZED = Pattern.compile("(-X[a-z]+)(\\d{1,15})([kKmMgGtT]?)");
    private static final String UNITS = "kmgt";

    private final List<String> options;

    /** Secrets are masked before the line is split, since a piece of one would not be recognised. */
    public JvmOptions(@Nullable String line) {
        options = BEFORE_OPTION
                .splitAsStream(Secrets.mask(requireNonNullElse(line, "")))
                .map(String::strip)
                .toList();
    }

    /** Where a flag is given twice, the last stands. */
    public List<Setting> flags() {
        Map<String, Setting> flags = new LinkedHashMap<>();
        for (String option : options) {
            if (option.startsWith("-X") && !AGENT.matcher(option).matches()) {
                Setting flag = flag(option);
                // Options such as -Xdump: and -Xtrace: add up.
                boolean addsUp =
                        option.startsWith(flag.name() + ":") && !flag.name().equals("-Xgcpolicy");
                flags.put(addsUp ? option : flag.name(), flag);
            }
        }
        return List.copyOf(flags.values());
    }

    public List<Setting> agents() {
        return options.stream()
                .map(AGENT::matcher)
                .filter(Matcher::matches)
                .map(agent -> new Setting(agent.group(1), agent.group(2), SOURCE))
                .toList();
    }

    /** Adds the limits and the collector that the options set, where nothing better is known. */
    public void addDetails(Map<JvmDetails.Detail, Object> details) {
        for (String option : options.reversed()) {
            Matcher sized = SIZED.matcher(option);
            if (option.startsWith("-Xgcpolicy:")) {
                details.putIfAbsent(JvmDetails.Detail.COLLECTOR, flag(option).value());
            } else if (sized.matches() && sized.group(1).equals("-Xmx")) {
                details.putIfAbsent(JvmDetails.Detail.MAX_HEAP, bytes(sized));
            } else if (sized.matches() && sized.group(1).equals("-Xms")) {
                details.putIfAbsent(JvmDetails.Detail.INITIAL_HEAP, bytes(sized));
            }
        }
    }

    private static long bytes(Matcher sized) {
        String unit = sized.group(3).toLowerCase(Locale.ROOT);
        int power = unit.isEmpty() ? 0 : UNITS.indexOf(unit) + 1;
        return (long) (Long.parseLong(sized.group(2)) * Math.pow(1024, power));
    }

    private static Setting flag(String option) {
        Matcher onOrOff = SWITCH.matcher(option);
        if (onOrOff.matches()) {
            return new Setting(onOrOff.group(2), String.valueOf(onOrOff.group(1).equals("+")), SOURCE);
        }
        Matcher sized = SIZED.matcher(option);
        if (sized.matches()) {
            return new Setting(sized.group(1), sized.group(2) + sized.group(3), SOURCE);
        }
        Matcher valued = VALUED.matcher(option);
        return valued.matches()
                ? new Setting(valued.group(1), valued.group(2), SOURCE)
                : new Setting(option, "", SOURCE);
    }
}
