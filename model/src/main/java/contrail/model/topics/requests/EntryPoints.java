package contrail.model.topics.requests;

import static java.util.Objects.requireNonNull;

import contrail.model.data.table.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Names a pool's work by the outermost of the user's methods. Where that is a dispatcher, the method that it calls is the name. A dispatcher is
 * on nearly every stack, and calls several methods, but seldom two of them between two waits for work.
 */
final class EntryPoints {
    private static final double NEARLY_EVERY = 0.8;
    private static final double MOST_MIXED = 0.3;

    /** What one of the user's methods was seen to call. */
    private static final class Calling {
        private final Set<List<Method>> stacks = new HashSet<>();
        private final Set<Method> callees = new HashSet<>();
        private int stretches;
        private int mixedStretches;
    }

    private final Map<Method, Calling> methods = new HashMap<>();
    private final Set<List<Method>> stacks = new HashSet<>();
    private final IdentityHashMap<List<Method>, Optional<Method>> names = new IdentityHashMap<>();

    /** Takes in the signs of one thread. All are learnt before the first name is asked for. */
    void learn(List<Sign> signs) {
        Map<Method, Set<Method>> stretch = new HashMap<>();
        for (Sign sign : signs) {
            if (sign.kind() != Sign.Kind.WORK) {
                endStretch(stretch);
            } else if (!sign.own().isEmpty()) {
                boolean isNew = stacks.add(sign.own());
                for (int i = 0; i < sign.own().size(); i++) {
                    Calling calling = methods.computeIfAbsent(sign.own().get(i), _ -> new Calling());
                    if (isNew) {
                        calling.stacks.add(sign.own());
                    }
                    if (i > 0) {
                        stretch.computeIfAbsent(sign.own().get(i), _ -> new HashSet<>())
                                .add(sign.own().get(i - 1));
                    }
                }
            }
        }
        endStretch(stretch);
    }

    private void endStretch(Map<Method, Set<Method>> stretch) {
        stretch.forEach((method, callees) -> {
            Calling calling = requireNonNull(methods.get(method));
            calling.callees.addAll(callees);
            calling.stretches++;
            calling.mixedStretches += callees.size() > 1 ? 1 : 0;
        });
        stretch.clear();
    }

    /** Null if the stack has none of the user's code, or ends in a dispatcher. */
    @Nullable
    Method of(List<Method> own) {
        return own.isEmpty() ? null : names.computeIfAbsent(own, this::find).orElse(null);
    }

    private Optional<Method> find(List<Method> own) {
        int dispatcher = IntStream.range(0, own.size())
                .filter(i -> dispatches(own.get(i)) && isCommon(own.get(i)))
                .findFirst()
                .orElse(own.size());
        // A dispatcher may pass some of its requests to another of its class.
        while (dispatcher > 0
                && dispatcher < own.size()
                && own.get(dispatcher - 1)
                        .className()
                        .equals(own.get(dispatcher).className())
                && dispatches(own.get(dispatcher - 1))) {
            dispatcher--;
        }
        // A filter or a lambda says less than the method that it passes the request to.
        List<Method> inside = own.subList(0, dispatcher).reversed();
        return inside.stream()
                .filter(method ->
                        !method.name().startsWith("lambda$") && !method.name().startsWith("doFilter"))
                .findFirst()
                .or(() -> inside.stream().findFirst());
    }

    private boolean dispatches(Method method) {
        return methods.get(method) instanceof Calling calling
                && calling.callees.size() > 1
                && calling.mixedStretches < MOST_MIXED * calling.stretches;
    }

    private boolean isCommon(Method method) {
        return requireNonNull(methods.get(method)).stacks.size() >= NEARLY_EVERY * stacks.size();
    }
}
