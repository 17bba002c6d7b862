package contrail.model.stalls;

import contrail.model.ThreadFilter;
import contrail.model.blocking.Action;
import contrail.model.table.Frame;
import contrail.model.table.Method;
import contrail.model.waits.CodeOwners;
import contrail.model.waits.WakeTiming;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Groups a stall's witnesses into causes by their code, and by their thread only where one thread stands out. */
final class CauseBuilder {
    /** A method in this share of the waiters' stacks is common ground, and says nothing about a holder. */
    private static final double COMMON_SHARE = 0.9;

    private static final double ONE_THREAD_SHARE = 0.8;
    private static final int MOST_CAUSES = 8;
    private static final int LONGEST_PATH = 5;
    private static final int NEAR_CALLERS = 3;

    /** The thread is 0 unless nothing else is known of the holder. */
    private record Group(
            @Nullable Method holder,
            @Nullable Action doing,
            @Nullable StallId waitsAt,
            int thread) {}

    private record Weighted(Witness witness, double share, List<Method> path) {}

    private final CodeOwners owners;
    private final Map<Method, Double> waiterShares = new HashMap<>();
    private final IdentityHashMap<List<Frame>, List<Method>> paths = new IdentityHashMap<>();

    /** There is one stack for each moment. */
    CauseBuilder(CodeOwners owners, List<List<Frame>> waiterStacks) {
        this.owners = owners;
        IdentityHashMap<List<Frame>, List<Method>> methods = new IdentityHashMap<>();
        for (List<Frame> stack : waiterStacks) {
            methods.computeIfAbsent(stack, this::telling)
                    .forEach(method -> waiterShares.merge(method, 1.0 / waiterStacks.size(), Double::sum));
        }
    }

    List<Cause> causes(List<List<Witness>> witnessesByMoment) {
        Map<Group, List<Weighted>> groups = new LinkedHashMap<>();
        Map<Integer, Double> unseenShares = new HashMap<>();
        for (List<Witness> witnesses : witnessesByMoment) {
            witnesses.stream()
                    .filter(witness -> witness.seen().doing() == null)
                    .forEach(witness ->
                            unseenShares.merge(witness.seen().thread(), 1.0 / witnessesByMoment.size(), Double::sum));
        }
        for (List<Witness> witnesses : witnessesByMoment) {
            for (Witness witness : witnesses) {
                List<Method> path = paths.computeIfAbsent(witness.seen().stack(), this::path);
                boolean standsOut = witness.seen().doing() == null
                        && unseenShares.getOrDefault(witness.seen().thread(), 0.0) >= 0.2;
                Group group = group(witness.seen(), path, standsOut);
                groups.computeIfAbsent(group, _ -> new ArrayList<>())
                        .add(new Weighted(witness, 1.0 / witnesses.size() / witnessesByMoment.size(), path));
            }
        }
        List<Cause> causes = new ArrayList<>();
        groups.entrySet().stream()
                .map(group -> cause(group.getKey(), group.getValue()))
                .sorted(Comparator.comparingDouble(Cause::share).reversed())
                .limit(MOST_CAUSES)
                .forEach(causes::add);
        double rest = 1 - causes.stream().mapToDouble(Cause::share).sum();
        if (rest > 1e-6) {
            causes.add(Cause.unknown(rest));
        }
        causes.sort(Comparator.comparingDouble(Cause::share).reversed());
        return List.copyOf(causes);
    }

    /** Samples of one holder differ in their top method, so they are grouped without it. */
    private Group group(Sighting seen, List<Method> path, boolean byThread) {
        Action doing = seen.doing() instanceof Action.Running ? new Action.Running(null, false) : seen.doing();
        return new Group(holder(path), doing, seen.stall(), byThread ? seen.thread() : 0);
    }

    private Cause cause(Group group, List<Weighted> members) {
        double share = members.stream().mapToDouble(Weighted::share).sum();
        Map.Entry<Integer, Double> mainThread =
                heaviest(members, member -> member.witness.seen().thread());
        List<Method> path = heaviest(members, Weighted::path).getKey();
        Set<Cause.Basis> bases =
                heaviest(members, member -> member.witness.bases()).getKey();
        Witness example = members.stream()
                .filter(member -> member.path.equals(path))
                .findFirst()
                .orElseThrow()
                .witness;
        WakeTiming timing = members.stream()
                .filter(member -> member.witness.bases().equals(bases))
                .findFirst()
                .orElseThrow()
                .witness
                .timing();
        return new Cause(
                mainThread.getValue() >= ONE_THREAD_SHARE * share ? mainThread.getKey() : 0,
                ThreadFilter.of(members.stream()
                        .mapToInt(member -> member.witness.seen().thread())),
                example.seen().doing(),
                path,
                group.holder,
                share,
                bases,
                timing,
                group.waitsAt,
                example.seen().event(),
                example.seen().stack());
    }

    private static <T> Map.Entry<T, Double> heaviest(List<Weighted> members, Function<Weighted, T> property) {
        Map<T, Double> sums = new LinkedHashMap<>();
        members.forEach(member -> sums.merge(property.apply(member), member.share, Double::sum));
        return Collections.max(sums.entrySet(), Map.Entry.comparingByValue());
    }

    /** The user's own methods; without any, those of libraries. */
    private List<Method> telling(List<Frame> stack) {
        List<Method> own = owners.own(stack);
        return own.isEmpty()
                ? owners.outsideJdk(stack).stream()
                        .map(frame -> CodeOwners.withoutOverload(frame.method()))
                        .distinct()
                        .toList()
                : own;
    }

    /** The innermost method, and those callers that not every waiter has too. */
    private List<Method> path(List<Frame> stack) {
        List<Method> methods = telling(stack);
        List<Method> path = new ArrayList<>(methods.subList(0, Math.min(1, methods.size())));
        methods.stream()
                .skip(1)
                .filter(method -> waiterShares.getOrDefault(method, 0.0) < COMMON_SHARE)
                .forEach(path::add);
        // The method that some waiters share with the holder matters most, however far out it is.
        Method holder = holder(path);
        List<Method> shown = new ArrayList<>(path.subList(0, Math.min(LONGEST_PATH, path.size())));
        if (holder != null && !shown.contains(holder)) {
            shown.add(holder);
        }
        return List.copyOf(shown);
    }

    /** A method that only some of the waiters are in is one kind of request. Without one, a near caller stands for the holder. */
    private @Nullable Method holder(List<Method> path) {
        for (Method method : path) {
            double share = waiterShares.getOrDefault(method, 0.0);
            if (share > 0 && share < COMMON_SHARE && !isAnonymous(method)) {
                return method;
            }
        }
        List<Method> near = path.stream()
                .filter(method -> !isAnonymous(method))
                .limit(NEAR_CALLERS)
                .toList();
        if (near.isEmpty()) {
            return path.isEmpty() ? null : path.getFirst();
        }
        return near.getLast();
    }

    private static boolean isAnonymous(Method method) {
        return method.name().matches("lambda\\$.*|access\\$.*|run|call|apply|accept|main");
    }
}
