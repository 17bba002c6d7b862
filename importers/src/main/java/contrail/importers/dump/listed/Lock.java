package contrail.importers.dump.listed;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An object that a dump names as held or awaited.
 *
 * @param id its address or its identity hash code, whichever the layout gives
 */
public record Lock(@Nullable String className, long id) {
    /** As in "<0x00000000f0000010> (a shop.Till)". */
    private static final Pattern ID_FIRST = Pattern.compile(
            "<(?:0x)?(?<id>\\p{XDigit}{1,16})>(?: \\(a (?:java\\.lang\\.Class for )?(?<class>[^)]+)\\))?");
    /** As in "shop.Till@192d43ce" and "shop/Till@0x00000000F0000010". */
    private static final Pattern CLASS_FIRST =
            Pattern.compile("<?(?<class>[^@\\s]+)@(?:0x)?(?<id>\\p{XDigit}{1,16})\\b");

    /** Reads the lock that the text starts with, or gives null if it starts with none. */
    public static @Nullable Lock parse(String text) {
        Matcher match = ID_FIRST.matcher(text);
        if (!match.lookingAt() && !match.usePattern(CLASS_FIRST).lookingAt()) {
            return null;
        }
        String className = match.group("class");
        return new Lock(
                className == null ? null : className.replace('/', '.'), Long.parseUnsignedLong(match.group("id"), 16));
    }
}
