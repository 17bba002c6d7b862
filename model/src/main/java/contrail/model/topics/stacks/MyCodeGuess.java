package contrail.model.topics.stacks;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.threads.waits.CodeOwners;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whose program a recording shows, as inferred from its main class and its stacks.
 *
 * @param application a name that other recordings of the same program share; empty if nothing tells it from others
 */
public record MyCodeGuess(MyCode code, String application) {

    /** Without a main class, a root counts if it begins this many stacks for each that the heaviest begins. */
    private static final double LEAST_OF_HEAVIEST = 0.2;
    /** A known library is taken for the program itself if it begins this share of all stacks. */
    private static final double MOST_STACKS = 0.5;

    /** Not for the FX thread. */
    public static MyCodeGuess of(Recording recording) {
        return recording.index(MyCodeGuess.class, MyCodeGuess::infer);
    }

    /** The user's choice if there is one, and otherwise the guess. Not for the FX thread. */
    public static MyCode unless(@Nullable MyCode chosen, Recording recording) {
        return chosen == null ? of(recording).code : chosen;
    }

    private static MyCodeGuess infer(Recording recording) {
        PackageWeights weights = PackageWeights.of(recording);
        Optional<String> started = CodeOwners.of(recording).startedClass();
        Optional<String> mainClass = started.filter(name -> weights.has(CodeOwners.projectOf(name)))
                .or(() -> weights.mainClasses().stream().findFirst());
        if (mainClass.isPresent()) {
            return fromMainClass(mainClass.get(), weights);
        }
        List<String> roots = new ArrayList<>();
        started.map(CodeOwners::projectOf).ifPresent(roots::add);
        roots.addAll(unknownRoots(weights));
        if (roots.isEmpty() && !weights.hasHost()) {
            weights.outermost().stream()
                    .filter(root -> root.share() > MOST_STACKS)
                    .forEach(root -> roots.add(root.name()));
        }
        String heaviest = roots.stream()
                .filter(root -> !root.equals(MyCode.DEFAULT_PACKAGE))
                .findFirst()
                .orElse("");
        return new MyCodeGuess(new MyCode(roots), started.orElse(heaviest));
    }

    private static MyCodeGuess fromMainClass(String mainClass, PackageWeights weights) {
        String mainRoot = CodeOwners.projectOf(mainClass);
        List<String> roots = new ArrayList<>(List.of(mainRoot));
        if (mainRoot.equals(MyCode.DEFAULT_PACKAGE)) {
            roots.addAll(unknownRoots(weights));
        }
        // One project may have two roots that end alike, such as "kafka" and "org.apache.kafka".
        for (PackageWeights.Root root : weights.roots()) {
            if (root.name().endsWith("." + mainRoot)) {
                roots.add(root.name());
            }
        }
        return new MyCodeGuess(new MyCode(roots), mainClass);
    }

    /** An application calls its libraries, so of the code in no known library the outermost is taken for it. */
    private static List<String> unknownRoots(PackageWeights weights) {
        List<PackageWeights.Root> roots = weights.outermostUnknown();
        return roots.stream()
                .filter(root -> root.share() >= roots.getFirst().share() * LEAST_OF_HEAVIEST)
                .map(PackageWeights.Root::name)
                .toList();
    }
}
