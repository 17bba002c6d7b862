package contrail.model.catalog;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Gives names to tables or columns. A recording may call its types anything, so only letters, digits and a few signs are
 * kept. Such a name means nothing to SQL inside quotes, and is a plain folder name on every system.
 */
public final class SafeNames {
    private static final int LONGEST = 120;
    private static final Pattern TABLE = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.$]*");

    private final Set<String> takenInLowerCase = new HashSet<>();

    /** Whether this could be the name of a table. */
    public static boolean isTable(String name) {
        return TABLE.matcher(name).matches();
    }

    String table(String wanted) {
        String safe = cut(wanted).replaceAll("[^A-Za-z0-9_.$]|\\.$", "_");
        return unique(isTable(safe) ? safe : "event" + safe, "_event");
    }

    String column(String wanted) {
        return unique(wanted.isEmpty() ? "_" : cut(wanted).replaceAll("[^A-Za-z0-9_]", "_"), "_field");
    }

    private static String cut(String name) {
        return name.substring(0, Math.min(LONGEST, name.length()));
    }

    /** SQL does not tell upper from lower case. */
    private String unique(String name, String suffix) {
        String candidate = name;
        for (int attempt = 1; !takenInLowerCase.add(candidate.toLowerCase(Locale.ROOT)); attempt++) {
            candidate = attempt == 1 ? name + suffix : name + suffix + attempt;
        }
        return candidate;
    }
}
