package contrail.importers.dump.javacore;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the tags with which the lines of a javacore begin. */
public final class JavacoreTags {
    private static final Pattern TAG =
            Pattern.compile("[0-5](?:SECTION|(?:TI|CI|LK|XM|XE)[A-Z0-9]+|STHEAP(?:TOTAL|INUSE)|STHSTTYPE|MEMUSER"
                    + "|XHOSLEVEL|XHEXCPMODULE|STSEG(?:TYPE|INUSE|LIMIT)|CLTEXTCLLOADER|CLNMBRLOADEDCL)(?=\\s|$)");

    private static final Pattern FIRST_WORD = Pattern.compile("\\w++\\s");

    /** The last first word with the blank behind it. A large javacore has thousands of lines in a row with the same. */
    private @Nullable String lastStart;

    private @Nullable String lastTag;

    /** Returns the tag that the line starts with, or null if it has none of a section that is read. */
    public @Nullable String of(String line) {
        if (line.length() < 2 || line.charAt(0) > '5' || !Character.isUpperCase(line.charAt(1))) {
            return null;
        }

        if (lastStart == null || !line.startsWith(lastStart)) {
            Matcher word = FIRST_WORD.matcher(line);
            lastStart = word.lookingAt() ? word.group() : null;
            Matcher tag = TAG.matcher(line);
            lastTag = tag.lookingAt() ? tag.group() : null;
        }

        return lastTag;
    }
}
