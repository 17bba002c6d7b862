package contrail.model.compare;

import contrail.fixtures.Constructed;
import contrail.model.Scope;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.TableBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;

/** Samples of a made-up server. They come in bursts, each run has its own weights, and each machine its own speed. */
final class SimulatedRun {
    static final long SECOND = 1_000_000_000L;
    private static final long PERIOD = 10 * Constructed.MILLI;
    private static final long LENGTH = 30 * SECOND;
    private static final double MEAN_BURST = 2;
    private static final double METHOD_SPREAD = 0.04;
    private static final double MACHINE_SPREAD = 0.03;
    private static final double PACED_LOAD = 0.5;
    /** The share of the time that each method takes in the unchanged program. "a<b" is a, called by b. */
    static final Map<String, Double> PROGRAM =
            Map.of("parse", 0.3, "price", 0.2, "tax<price", 0.1, "store", 0.25, "render", 0.15);

    private SimulatedRun() {}

    static Map<String, Double> with(Map<String, Double> program, String method, double cost) {
        Map<String, Double> changed = new HashMap<>(program);
        changed.put(method, cost);
        return changed;
    }

    static Scope of(Map<String, Double> program, boolean saturated, Random random) {
        return of(program, saturated, random, PERIOD);
    }

    static Scope of(Map<String, Double> program, boolean saturated, Random random, long periodNanos) {
        Constructed run = new Constructed();
        double machine = 1 + MACHINE_SPREAD * random.nextGaussian();
        NavigableMap<Double, Integer> stacks = new TreeMap<>();
        double cost = 0;
        for (Map.Entry<String, Double> method : new TreeMap<>(program).entrySet()) {
            stacks.put(cost, stack(run, method.getKey()));
            cost += method.getValue() * machine * (1 + METHOD_SPREAD * random.nextGaussian());
        }
        TableBuilder samples = run.table();
        double whole = saturated ? cost : 1 / PACED_LOAD;
        double at = 0;
        for (long nanos = 0; nanos < LENGTH; nanos += periodNanos) {
            if (random.nextDouble() * MEAN_BURST < 1) {
                at = random.nextDouble(whole);
            }
            if (at < cost) {
                samples.add(nanos, 0, 1, stacks.floorEntry(at).getValue());
            }
        }
        EventTable table = samples.build();
        run.facts()
                .add(new Samples(
                        Samples.Kind.CPU,
                        table,
                        Column.constant(table.size(), 1),
                        Column.constant(table.size(), 0),
                        periodNanos));
        return Scope.of(run.build(1, LENGTH));
    }

    /** Each method does its work in the JDK, and is called through the same two. */
    static int stack(Constructed run, String path) {
        List<Frame> frames =
                new ArrayList<>(List.of(new Frame(new Method("java.util.regex.Pattern", "compile", ""), 0)));
        for (String name : (path + "<handle<main").split("<")) {
            frames.add(new Frame(new Method("com.acme.App", name, ""), 0));
        }
        return run.symbols().internStack(frames);
    }
}
