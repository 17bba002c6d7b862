package contrail.model.export.catalog;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Gives names to tables or columns. A recording may call its types anything, so only letters, digits and a few signs are
 * kept. Such a name means nothing to SQL inside quotes.
 */
public final class SafeNames {
    private static final int LONGEST = 120;
    private static final Pattern TABLE = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}_.$]*");

    private final Set<String> takenInLowerCase = new HashSet<>();

    /** Whether this could be the name of a table. */
    public static boolean isTable(String name) {
        return TABLE.matcher(name).matches();
    }

    /** A table's name as that of a folder on every system: what is not ASCII is written as in a URL. */
    public static String folder(String table) {
        String encoded = URLEncoder.encode(table, StandardCharsets.UTF_8).replace("%24", "$");
        return encoded.length() <= 2 * LONGEST
                ? encoded
                : encoded.substring(0, LONGEST) + Integer.toHexString(table.hashCode());
    }

    String table(String wanted) {
        String safe = cut(wanted).replaceAll("[^\\p{L}\\p{N}\\p{M}_.$]|\\.$", "_");
        return unique(isTable(safe) ? safe : "event" + safe, "_event");
    }

    String column(String wanted) {
        return unique(wanted.isEmpty() ? "_" : cut(wanted).replaceAll("[^\\p{L}\\p{N}\\p{M}_]", "_"), "_field");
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
