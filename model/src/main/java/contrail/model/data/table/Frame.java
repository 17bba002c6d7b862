package contrail.model.data.table;

import contrail.model.data.text.Names;
import java.util.List;

/** A place in a method. The line is 0 when it is not recorded. */
public record Frame(Method method, int line) {
    public static List<String> texts(List<Frame> stack) {
        return stack.stream().map(Frame::toString).toList();
    }

    /** The classes that the JVM generates to call lambdas say nothing. */
    public static List<Frame> withoutLambdaClasses(List<Frame> stack) {
        return stack.stream()
                .filter(frame -> !frame.method().className().contains("$$Lambda"))
                .toList();
    }

    /** The form that IDEs turn into a link. Recordings do not name source files, so the outer class stands in. */
    @Override
    public String toString() {
        if (method.className().isEmpty()) {
            return method.name();
        }
        String file = Names.simple(Names.outermostClass(method.className())) + ".java";
        return method.qualifiedName() + "(" + (line > 0 ? file + ":" + line : "Unknown Source") + ")";
    }
}
