package contrail.simulation;

import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.stalls.Cause;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * How the causes that were inferred for one seed compare with the truth. A cause is right for as much of its time as
 * the code that it names held the resource while threads waited.
 *
 * @param right a share of the stalled time, as is {@code wrong}
 * @param detail the truth and the causes, a line each
 */
record Outcome(Scenario scenario, double stalledNanos, double right, double wrong, List<String> detail) {

    static Outcome of(Scenario scenario, Map<Request, Double> truth, Stalls stalls) {
        double stalled = truth.values().stream().mapToDouble(nanos -> nanos).sum();
        List<String> detail = new ArrayList<>();
        truth.forEach((kind, nanos) -> detail.add(
                String.format(Locale.ROOT, "truth %3.0f%% %s, %s", 100 * nanos / stalled, kind.name(), kind.work())));
        List<Stall> found = stalls.all().stream()
                .filter(stall ->
                        truth.keySet().stream().anyMatch(kind -> kind.waiting().equals(stall.stack())))
                .toList();
        double reported = found.stream().mapToLong(Stall::stalledNanos).sum();
        double whole = Math.max(stalled, reported);
        detail.add(String.format(
                Locale.ROOT,
                "%.1f s stalled, %.1f s reported in %d stalls",
                stalled / 1e9,
                reported / 1e9,
                found.size()));
        Map<Request, Double> unclaimed = new LinkedHashMap<>(truth);
        double right = 0;
        double wrong = 0;
        for (Stall stall : found) {
            for (Cause cause : stall.causes().stream().filter(Cause::isKnown).toList()) {
                double blamed = cause.share() * stall.stalledNanos();
                double deserved = claim(unclaimed, code(cause), blamed);
                right += deserved;
                wrong += blamed - deserved;
                detail.add(String.format(
                        Locale.ROOT,
                        "cause %3.0f%% (%3.0f%% wrong) %s %s",
                        100 * blamed / whole,
                        100 * (blamed - deserved) / whole,
                        cause.bases(),
                        code(cause).stream().map(Method::shortName).toList()));
            }
        }
        return new Outcome(scenario, stalled, right / whole, wrong / whole, detail);
    }

    private static List<Method> code(Cause cause) {
        return cause.path().isEmpty()
                ? cause.stack().stream().map(Frame::method).toList()
                : cause.path();
    }

    /** Takes up to the blamed time from the holders that the code fits, so that no time is right twice. */
    private static double claim(Map<Request, Double> unclaimed, List<Method> code, double blamed) {
        double claimed = 0;
        for (Map.Entry<Request, Double> holder : unclaimed.entrySet()) {
            if (holder.getKey().holdsIn(code)) {
                double taken = Math.min(holder.getValue(), blamed - claimed);
                holder.setValue(holder.getValue() - taken);
                claimed += taken;
            }
        }
        return claimed;
    }
}
