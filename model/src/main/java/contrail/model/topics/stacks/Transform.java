package contrail.model.topics.stacks;

import contrail.model.data.text.Names;
import java.util.Optional;

/**
 * One step that changes every stack. It holds only names, so it applies to any recording.
 *
 * @param subject a method as in "shop.Cart.total", or a package or class with all in it as in "shop.*"; empty for a
 *     kind that needs none
 */
public record Transform(Kind kind, String subject) {
    public static final Transform FOLD_RECURSION = new Transform(Kind.FOLD_RECURSION, "");
    public static final Transform FOLD_FRAMEWORKS = new Transform(Kind.FOLD_FRAMEWORKS, "");

    private static final String ALL_IN = ".*";

    public enum Kind {
        /** Keeps the stacks that have the subject, from its outermost frame on. */
        FOCUS("Focus on"),
        /** A method takes the place of all that it calls. A run of frames in a package becomes its first. */
        FOLD("Fold"),
        /** Takes the subject's frames out. Their callers get their weight and their callees. */
        HIDE("Hide"),
        /** Leaves out the stacks that have the subject. */
        EXCLUDE("Leave out stacks with"),
        /** A method that is already on the stack goes back to its first frame there. */
        FOLD_RECURSION("Fold recursion"),
        /** Stacks start at the user's code, and a run of other frames below it becomes its first. */
        FOLD_FRAMEWORKS("Only my code");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    /** The subject for the package of a Java method; empty for any other frame, and for a class in no package. */
    public static Optional<String> packageOf(String method) {
        int packageLength = method.length() - Names.simpleMethod(method).length();
        boolean isJava = !method.contains(" ") && !method.contains("::") && !method.contains(".so.");
        return isJava && packageLength > 1
                ? Optional.of(method.substring(0, packageLength - 1) + ALL_IN)
                : Optional.empty();
    }

    /** As in "Focus on Cart.total". */
    public String label() {
        boolean isShownWhole = isAboutPackage() || subject.contains(" ");
        return (kind.label + " " + (isShownWhole ? subject : Names.simpleMethod(subject))).strip();
    }

    public boolean matches(String method) {
        return isAboutPackage() ? method.regionMatches(0, subject, 0, subject.length() - 1) : method.equals(subject);
    }

    boolean isAboutPackage() {
        return subject.endsWith(ALL_IN);
    }
}
