package contrail.model.data.text;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says which of the things that a JVM was given may be handed on: its own options and well-known properties, and no others. */
public final class HarmlessSettings {
    private static final Pattern BETWEEN_OPTIONS = Pattern.compile(" (?=--?[A-Za-z])");

    private static final Pattern KNOWN_PROPERTY = Pattern.compile(
            "(?:java(?!\\.naming)|jdk|sun(?!\\.java\\.command)|os|file|com\\.sun\\.management|com\\.ibm\\.oti|io\\.netty|catalina)\\..*"
                    + "|(?:path|line)\\.separator|\\w+\\.encoding|user\\.(?:language|country|variant|timezone)"
                    + "|networkaddress\\.cache\\..*|server\\.port|spring\\.profiles\\.active");

    /** These run a command, or hand their text to an agent. */
    private static final Pattern PASSES_ON =
            Pattern.compile("-XX:On\\w+=|-(?:javaagent|agentlib|agentpath):[^=]*=|-Xrun[^:]*:|-Xdump:.*?exec=");

    private static final Pattern OWN_OPTION = Pattern.compile(
            "-(?:X|javaagent:|agent(?:lib|path):|verbose|-(?:add|enable|illegal|module|class|patch|limit|upgrade|sun-misc|finalization|source))\\S*"
                    + "|-(?:server|client|d64|[ed]s?a|(?:en|dis)able(?:system)?assertions)(?::\\S*)?(?!\\S)");

    private HarmlessSettings() {}

    public static Secrets.Secret jvmArguments(String line) {
        String harmless = BETWEEN_OPTIONS
                .splitAsStream(line)
                .map(HarmlessSettings::option)
                .collect(Collectors.joining(" "));
        return Secrets.Secret.partly(line, harmless);
    }

    /** Only the program is kept: a main class, a jar or an executable. */
    public static Secrets.Secret command(String line) {
        return Secrets.Secret.partly(line, line.strip().replaceFirst("(?s)\\s.*", " " + Secrets.MASK));
    }

    public static Secrets.Secret property(String name, String value) {
        if (Secrets.isSecretName(name)) {
            return new Secrets.Secret(value);
        } else if (name.equals("sun.java.command")) {
            return command(value);
        }
        boolean isKnown = KNOWN_PROPERTY.matcher(name).matches() || value.matches("true|false|");
        return isKnown ? Secrets.Secret.partly(value, value) : unknown(value);
    }

    public static Secrets.Secret flag(String name, String value) {
        if (Secrets.isSecretName(name)) {
            return new Secrets.Secret(value);
        }
        return name.matches("On[A-Z]\\w*") ? unknown(value) : Secrets.Secret.partly(value, value);
    }

    /** A value of which nothing is known, such as an agent's options. */
    public static Secrets.Secret unknown(String value) {
        return Secrets.Secret.partly(value, value.isEmpty() ? "" : Secrets.MASK);
    }

    /** The text of an event's field, as a {@link Secrets.Secret} if it is a setting or a command line. */
    public static Object ofField(EventRef event, Field field, String text) {
        EventTable table = event.table();
        if (Secrets.isSecret(event, field)) {
            return new Secrets.Secret(text);
        }
        boolean isSetting = table.type().name().startsWith("jdk.");
        return switch (isSetting ? field.name() : "") {
            case "jvmArguments" -> jvmArguments(text);
            case "javaArguments", "commandLine", "command" -> command(text);
            case "jvmFlags", "options" -> unknown(text);
            case "value", "oldValue", "newValue" -> ofValue(event, text);
            default -> text;
        };
    }

    private static Object ofValue(EventRef event, String text) {
        EventTable table = event.table();
        if (table.type().privacy() == EventType.Privacy.KEY_AND_VALUE) {
            return property(requireNonNullElse(table.text("key", event.row()), ""), text);
        }
        return table.type().name().contains("Flag")
                ? flag(requireNonNullElse(table.text("name", event.row()), ""), text)
                : text;
    }

    private static String option(String option) {
        int sign = option.indexOf('=');
        if (option.startsWith("-D")) {
            return sign < 0
                    ? option
                    : option.substring(0, sign + 1)
                            + property(option.substring(2, sign), option.substring(sign + 1))
                                    .handedOn();
        }
        Matcher passesOn = PASSES_ON.matcher(option);
        Matcher own = OWN_OPTION.matcher(option);
        if (passesOn.lookingAt()) {
            return passesOn.group() + Secrets.MASK;
        } else if (own.lookingAt()) {
            return own.end() == option.length() ? option : own.group() + " " + Secrets.MASK;
        }
        return option.isEmpty() ? "" : Secrets.MASK;
    }
}
