package contrail.importers.meaning;

import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a stack frame as JVMs print it, such as "shop/Bank.transfer(Bank.java:41)" or "app//shop.Bank.transfer(...)". */
public final class FrameText {
    /** OpenJ9 gives an offset in the bytecode where it has no line. */
    private static final Pattern LINE = Pattern.compile("(?<!Bytecode PC):(\\d{1,9})(?!\\d)");

    private FrameText() {}

    public static Frame parse(String text) {
        int open = text.indexOf('(');
        String name = (open < 0 ? text : text.substring(0, open)).strip();
        int dot = name.lastIndexOf('.');
        if (dot < name.lastIndexOf('/')) {
            dot = name.lastIndexOf('/');
        }
        String className = withoutModule(name.substring(0, Math.max(0, dot))).replace('/', '.');
        Matcher line = LINE.matcher(text);
        return new Frame(
                new Method(className, name.substring(dot + 1), ""),
                open >= 0 && line.find(open) ? Integer.parseInt(line.group(1)) : 0);
    }

    /**
     * Drops the loader and the module in front of a class. A slash ends those, but it also parts OpenJ9's packages, and
     * comes before the number of a hidden class, as in "Bank$$Lambda/0x1f".
     */
    private static String withoutModule(String name) {
        int end = name.length();
        int slash = name.lastIndexOf('/');
        if (slash >= 0 && slash + 1 < end && Character.isDigit(name.charAt(slash + 1))) {
            end = slash;
            slash = name.lastIndexOf('/', end - 1);
        }
        boolean hasDottedPackage = name.substring(slash + 1, end).contains(".");
        if (hasDottedPackage) {
            return name.substring(slash + 1);
        }
        int loaderEnd = name.lastIndexOf("//");
        return loaderEnd < 0 ? name : name.substring(loaderEnd + "//".length());
    }
}
