package contrail.model.diagnosis.compare;

import contrail.model.Cancellation;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;

/**
 * The samples of both sides that have the same {@linkplain OwnPaths path}.
 *
 * @param path innermost first
 * @param example one of their stacks
 */
record Branch(List<Method> path, List<Frame> example, Series before, Series after) {

    /** In an order that does not depend on how the recordings were read. The scale gives a sample's weight in the unit of its topic. */
    static List<Branch> read(Sides sides, Samples.Kind kind, OwnPaths paths, ToDoubleBiFunction<Side, Samples> scale) {
        Map<List<Method>, Branch> branches = new LinkedHashMap<>();
        for (Side side : List.of(sides.after(), sides.before())) {
            for (Samples samples : side.facts().samples(kind)) {
                EventTable table = samples.table();
                double unit = scale.applyAsDouble(side, samples);
                Int2ObjectOpenHashMap<Branch> byStack = new Int2ObjectOpenHashMap<>();
                side.scope().forEachRow(table, row -> {
                    Branch branch = byStack.computeIfAbsent(table.stack(row), (int id) -> {
                        Cancellation.check();
                        List<Frame> stack = table.symbols().frames(id);
                        return branches.computeIfAbsent(
                                paths.of(stack),
                                path -> new Branch(
                                        path,
                                        stack,
                                        sides.before().series(),
                                        sides.after().series()));
                    });
                    Series series = side.equals(sides.after()) ? branch.after : branch.before;
                    series.add(
                            side.sliceAt(table.start(row)),
                            unit * samples.weight().get(row));
                });
            }
        }
        return List.copyOf(branches.values());
    }

    /** The branches as one, with the path and the example of the heaviest. */
    static Branch sum(Sides sides, List<Branch> branches) {
        Optional<Branch> heaviest = branches.stream()
                .max(Comparator.comparingDouble(branch -> branch.before.total() + branch.after.total()));
        Branch sum = new Branch(
                heaviest.map(Branch::path).orElse(List.of()),
                heaviest.map(Branch::example).orElse(List.of()),
                sides.before().series(),
                sides.after().series());
        for (Branch branch : branches) {
            sum.before.addAll(branch.before);
            sum.after.addAll(branch.after);
        }
        return sum;
    }

    Method innermost() {
        return path.getFirst();
    }
}
