package contrail.model.diagnosis.compare;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.topics.stacks.MyCodeGuess;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reduces a stack to the methods that may be named for it. One instance serves both sides, so that they agree. */
final class OwnPaths {
    private static final Method NO_STACK = new Method("", "[no stack]", "");

    private final MyCode mine;
    private final CodeOwners owners;
    private final Map<Method, Optional<Method>> ownMethods = new HashMap<>();

    OwnPaths(Sides sides) {
        Recording after = sides.after().scope().recording();
        List<String> prefixes = new ArrayList<>(
                MyCodeGuess.of(sides.before().scope().recording()).code().prefixes());
        prefixes.addAll(MyCodeGuess.of(after).code().prefixes());
        mine = new MyCode(prefixes);
        owners = CodeOwners.of(after);
    }

    /**
     * The user's methods, innermost first and each once. A stack without any gives its innermost method outside the JDK, or else
     * the innermost of all. Never empty.
     */
    List<Method> of(List<Frame> stack) {
        Set<Method> own = new LinkedHashSet<>();
        for (Frame frame : stack) {
            ownMethods.computeIfAbsent(frame.method(), this::own).ifPresent(own::add);
        }
        if (!own.isEmpty()) {
            return List.copyOf(own);
        }
        List<Frame> outside = owners.outsideJdk(stack);
        return List.of(Stream.concat(outside.stream(), stack.stream())
                .map(Frame::method)
                .filter(method -> !method.equals(Method.TRUNCATED))
                .map(StableNames::method)
                .findFirst()
                .orElse(NO_STACK));
    }

    /** The class of a lambda or a proxy only passes the call on. Where no code is known as the user's, all outside the JDK counts. */
    private Optional<Method> own(Method method) {

        boolean isMine = mine.isEmpty() ? !method.equals(Method.TRUNCATED) : mine.isMine(method.qualifiedName());
        return owners.isWritten(method) && isMine ? Optional.of(StableNames.method(method)) : Optional.empty();
    }
}
