package contrail.bench;

import contrail.fixtures.Constructed;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.Column;
import contrail.model.data.table.Method;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntBinaryOperator;

/** Recordings in which every CPU sample has a deep stack of its own. */
final class DistinctStacks {
    static final int DEPTH = 64;

    /** Branching stacks fork at every third frame, so that bars of every width fill the picture. */
    private static final int FRAMES_PER_FORK = 3;

    private DistinctStacks() {}

    static Recording branching(int stacks) {
        return sampled(
                stacks, (stack, depth) -> depth % FRAMES_PER_FORK == 0 ? (stack >> (depth / FRAMES_PER_FORK)) & 1 : 0);
    }

    /** One method calls as many different methods as there are stacks. */
    static Recording fanned(int stacks) {
        return sampled(stacks, (stack, depth) -> depth == DEPTH / 4 ? stack : 0);
    }

    static List<String> randomPath(CallTree tree, int depth, Random random) {
        CallNode node = tree.root();
        for (int step = 0; step < depth; step++) {
            node = node.children().get(random.nextInt(node.children().size()));
        }
        return node.path();
    }

    /** The operator says which of the methods of a depth a stack has there. */
    private static Recording sampled(int stacks, IntBinaryOperator choice) {
        Constructed recording = new Constructed();
        Symbols symbols = recording.symbols();
        TableBuilder samples = recording.table();
        Map<Long, Integer> frameIds = new HashMap<>();
        int[] frames = new int[DEPTH];
        for (int stack = 0; stack < stacks; stack++) {
            for (int depth = 0; depth < DEPTH; depth++) {
                int layer = depth;
                int chosen = choice.applyAsInt(stack, depth);
                frames[depth] = frameIds.computeIfAbsent(
                        (long) chosen * DEPTH + depth,
                        _ -> symbols.internFrame(
                                symbols.intern(new Method("com.example.shop.Layer" + layer, "handle" + chosen, "")),
                                1));
            }
            samples.add(stack * 1_000L, 0, 1, symbols.internStack(frames, DEPTH));
        }
        recording
                .facts()
                .add(new Samples(
                        Samples.Kind.CPU, samples.build(), Column.constant(stacks, 1), Column.constant(stacks, 0), 0));
        return Examples.finish(recording);
    }
}
