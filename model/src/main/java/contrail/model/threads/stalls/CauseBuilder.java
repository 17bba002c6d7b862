package contrail.model.threads.stalls;

import contrail.model.ThreadFilter;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WakeTiming;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Groups a stall's witnesses into causes by their code, and names a thread only where one stands out. */
final class CauseBuilder {
    /** A method in this share of the waiters' stacks is common ground, and says nothing about a holder. */
    private static final double COMMON_SHARE = 0.9;

    /** A kind of request is to blame if it is this many times more frequent among holders than among waiters. */
    private static final double LEAST_LIFT = 1.5;

    /** A method names a cause if it is in this share of the witnesses that are left. */
    private static final double LEAST_SHARE = 0.35;

    private static final double ONE_THREAD_SHARE = 0.8;
    private static final double STANDS_OUT_SHARE = 0.2;
    private static final int MOST_CAUSES = 8;
    private static final int LONGEST_PATH = 5;
    private static final int NEAR_CALLERS = 3;

    /** The thread is 0 unless nothing else is known of the holder. */
    private record Group(
            @Nullable Method site,
            @Nullable Action doing,
            @Nullable StallId waitsAt,
            int thread) {}

    /** The methods are those that tell what the holder did, innermost first. */
    private record Weighted(HolderAtMoment witness, double share, List<Method> methods) {}

    private final CodeOwners owners;
    private final Map<Method, Double> waiterShares = new HashMap<>();
    private final IdentityHashMap<List<Frame>, List<Method>> telling = new IdentityHashMap<>();

    /** There is one stack for each moment. */
    CauseBuilder(CodeOwners owners, List<List<Frame>> waiterStacks) {
        this.owners = owners;
        for (List<Frame> stack : waiterStacks) {
            methodsOf(stack).forEach(method -> waiterShares.merge(method, 1.0 / waiterStacks.size(), Double::sum));
        }
    }

    List<Cause> causes(List<List<HolderAtMoment>> witnessesByMoment) {
        List<Weighted> all = new ArrayList<>();
        for (List<HolderAtMoment> witnesses : witnessesByMoment) {

            witnesses.forEach(witness -> all.add(new Weighted(
                    witness,
                    witness.shareAmong(witnesses.size()) / witnessesByMoment.size(),
                    methodsOf(witness.seen().stack()))));
        }
        Map<Integer, Double> unseenShares = shares(
                all.stream()
                        .filter(member -> member.witness.seen().doing() == null)
                        .toList(),
                member -> member.witness.seen().thread());
        Map<Group, List<Weighted>> groups = new LinkedHashMap<>();
        all.forEach(member -> groups.computeIfAbsent(group(member, unseenShares), _ -> new ArrayList<>())
                .add(member));
        List<Cause> found = new ArrayList<>();
        groups.values().forEach(members -> split(members, found));
        found.sort(Comparator.comparingDouble(Cause::share).reversed());
        List<Cause> causes = new ArrayList<>(found.subList(0, Math.min(MOST_CAUSES, found.size())));
        double rest = 1 - causes.stream().mapToDouble(Cause::share).sum();
        if (rest > 1e-6) {
            causes.add(Cause.unknown(rest));
        }
        causes.sort(Comparator.comparingDouble(Cause::share).reversed());
        return List.copyOf(causes);
    }

    /** Samples of one holder differ in their inner methods, so they are grouped without them. */
    private static Group group(Weighted member, Map<Integer, Double> unseenShares) {
        Activity seen = member.witness.seen();
        if (seen.doing() == null) {
            return new Group(
                    null,
                    null,
                    null,
                    unseenShares.getOrDefault(seen.thread(), 0.0) >= STANDS_OUT_SHARE ? seen.thread() : 0);
        } else if (seen.doing() instanceof Action.Running) {
            return new Group(null, new Action.Running(null), null, 0);
        }
        Action doing = seen.doing() instanceof Action.Waiting waiting
                        && seen.stall() instanceof StallId stall
                        && stall.resource().kind() == StallKind.IO
                ? new Action.Waiting(waiting.kind(), stall.resource().name())
                : seen.doing();
        return new Group(member.methods.isEmpty() ? null : member.methods.getFirst(), doing, seen.stall(), 0);
    }

    /** Takes off the witnesses under the method most to blame, and goes on with the others. */
    private void split(List<Weighted> members, List<Cause> causes) {
        List<Weighted> left = members;
        while (!left.isEmpty()) {
            Method holder = holder(left);
            Predicate<Weighted> isUnder = member -> holder == null || member.methods.contains(holder);
            causes.add(cause(holder, left.stream().filter(isUnder).toList()));
            left = left.stream().filter(isUnder.negate()).toList();
        }
    }

    /**
     * First choice is a kind of request that holds far more than it waits. Next is a near caller that only holders are
     * in, and last the innermost method.
     */
    private @Nullable Method holder(List<Weighted> members) {
        double total = total(members);
        Map<Method, Double> shares = new HashMap<>();
        members.forEach(
                member -> member.methods.forEach(method -> shares.merge(method, member.share / total, Double::sum)));
        List<Method> usual = heaviest(members, Weighted::methods);
        List<Method> frequent = usual.stream()
                .filter(method -> shares.getOrDefault(method, 0.0) >= LEAST_SHARE && !isAnonymous(method))
                .toList();
        // Inner methods that no waiter has reached yet tell nothing about the kind of request.
        boolean pastWaitingPoint = false;
        for (Method method : frequent) {
            double waiting = waiterShares.getOrDefault(method, 0.0);
            pastWaitingPoint |= waiting > 0;
            if (pastWaitingPoint && shares.getOrDefault(method, 0.0) >= LEAST_LIFT * waiting) {
                return method;
            }
        }
        List<Method> onlyHolders = frequent.stream()
                .takeWhile(method -> !waiterShares.containsKey(method))
                .limit(NEAR_CALLERS)
                .filter(method -> shares.getOrDefault(method, 0.0) >= COMMON_SHARE)
                .toList();
        if (!onlyHolders.isEmpty()) {
            return onlyHolders.getLast();
        }
        // Where holders also queue for the resource, their own caller is still better than a helper that all share.
        Optional<Method> typical = frequent.stream()
                .skip(1)
                .filter(method -> shares.getOrDefault(method, 0.0) >= COMMON_SHARE
                        && waiterShares.getOrDefault(method, 0.0) < COMMON_SHARE)
                .findFirst();
        return typical.or(() -> usual.stream().findFirst()).orElse(null);
    }

    private Cause cause(@Nullable Method holder, List<Weighted> members) {
        double share = total(members);
        Map<Integer, Double> byThread =
                shares(members, member -> member.witness.seen().thread());
        int mainThread = heaviest(members, member -> member.witness.seen().thread());
        List<Method> methods = heaviest(members, Weighted::methods);
        Set<Cause.Basis> bases = heaviest(members, member -> member.witness.bases());
        Activity example =
                first(members, member -> member.methods.equals(methods)).seen();
        WakeTiming timing =
                first(members, member -> member.witness.bases().equals(bases)).timing();
        return new Cause(
                byThread.getOrDefault(mainThread, 0.0) >= ONE_THREAD_SHARE * share ? mainThread : 0,
                ThreadFilter.of(byThread.keySet().stream().mapToInt(Integer::intValue)),
                example.doing(),
                path(methods, holder),
                holder,
                share,
                bases,
                timing,
                example.stall(),
                example.event(),
                example.stack());
    }

    /** The innermost method, and those callers that not every waiter has too. */
    private List<Method> path(List<Method> methods, @Nullable Method holder) {
        List<Method> path = new ArrayList<>();
        for (Method method : methods) {
            boolean tells = path.size() < LONGEST_PATH && waiterShares.getOrDefault(method, 0.0) < COMMON_SHARE;
            if (path.isEmpty() || tells || method.equals(holder)) {
                path.add(method);
            }
        }
        return List.copyOf(path);
    }

    /** The user's own methods; without any, those of libraries. */
    private List<Method> methodsOf(List<Frame> frames) {
        return telling.computeIfAbsent(frames, stack -> {
            List<Method> own = owners.own(stack);
            return own.isEmpty()
                    ? owners.outsideJdk(stack).stream()
                            .map(frame -> CodeOwners.withoutOverload(frame.method()))
                            .distinct()
                            .toList()
                    : own;
        });
    }

    private static HolderAtMoment first(List<Weighted> members, Predicate<Weighted> test) {
        return members.stream().filter(test).findFirst().orElseThrow().witness;
    }

    private static double total(List<Weighted> members) {
        return members.stream().mapToDouble(Weighted::share).sum();
    }

    private static <T> Map<T, Double> shares(List<Weighted> members, Function<Weighted, T> property) {
        Map<T, Double> sums = new LinkedHashMap<>();
        members.forEach(member -> sums.merge(property.apply(member), member.share, Double::sum));
        return sums;
    }

    private static <T> T heaviest(List<Weighted> members, Function<Weighted, T> property) {
        return Collections.max(shares(members, property).entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    private static boolean isAnonymous(Method method) {
        return method.name().matches("lambda\\$.*|access\\$.*|run|call|apply|accept|main");
    }
}
