package contrail.importers.meaning;

import contrail.model.table.Frame;
import contrail.model.table.Method;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a stack frame as JVMs print it, such as "shop/Bank.transfer(Bank.java:41)". */
public final class FrameText {
    private static final Pattern LINE = Pattern.compile(":(\\d{1,9})(?!\\d)");

    private FrameText() {}

    public static Frame parse(String text) {
        int open = text.indexOf('(');
        String name = (open < 0 ? text : text.substring(0, open)).strip().replace('/', '.');
        int dot = name.lastIndexOf('.');
        Matcher line = LINE.matcher(text);
        return new Frame(
                new Method(name.substring(0, Math.max(0, dot)), name.substring(dot + 1), ""),
                open >= 0 && line.find(open) ? Integer.parseInt(line.group(1)) : 0);
    }
}
