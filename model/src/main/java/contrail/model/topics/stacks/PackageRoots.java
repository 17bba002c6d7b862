package contrail.model.topics.stacks;

import contrail.model.data.facts.MyCode;
import contrail.model.data.text.Names;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the part of a package's name that names its project. */
final class PackageRoots {
    /** A first part after which the owner's name follows. */
    private static final Pattern DOMAIN = Pattern.compile("com|org|net|edu|gov|dev|biz|info|[a-z]{2}");
    /** An owner of many unrelated projects, or a domain of two parts. One more part names the project. */
    private static final Pattern UMBRELLA = Pattern.compile(
            "org\\.(apache|eclipse|codehaus|openjdk|jetbrains)|(com|io)\\.(github|gitlab)|net\\.(sf|sourceforge)"
                    + "|com\\.(google|ibm|microsoft|alibaba|netflix|oracle)|[a-z]{2}\\.(co|com|org|ac|gov|edu|net)");

    private PackageRoots() {}

    /** As in "com.acme" and "org.apache.kafka". */
    static String of(String className) {
        String packageName = Names.packageOf(className);
        if (packageName.isEmpty()) {
            return MyCode.DEFAULT_PACKAGE;
        }
        List<String> parts = List.of(packageName.split("\\.", -1));
        int length = DOMAIN.matcher(parts.getFirst()).matches() ? 2 : 1;
        if (parts.size() > 2
                && UMBRELLA.matcher(parts.get(0) + "." + parts.get(1)).matches()) {
            length = 3;
        }
        return String.join(".", parts.subList(0, Math.min(length, parts.size())));
    }
}
