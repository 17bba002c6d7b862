package contrail.model.topics.stacks;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.facts.MyCode;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Whose program a recording shows, as inferred from its main class and its stacks.
 *
 * @param application a name that other recordings of the same program share; empty if nothing tells it from others
 */
public record MyCodeGuess(MyCode code, String application) {
    private static final Pattern CLASS_NAME =
            Pattern.compile("([\\p{L}_][\\p{L}\\p{N}_]*\\.)*\\p{Lu}[\\p{L}\\p{N}_$]*");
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
        Optional<String> started = startedClass(recording);
        Optional<String> mainClass = started.filter(name -> weights.has(PackageRoots.of(name)))
                .or(() -> weights.mainClasses().stream().findFirst());
        if (mainClass.isPresent()) {
            return fromMainClass(mainClass.get(), weights);
        }
        List<String> roots = new ArrayList<>();
        started.map(PackageRoots::of).ifPresent(roots::add);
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

    /** The class on the command line, unless that names a jar, or a launcher or server that runs other people's code. */
    private static Optional<String> startedClass(Recording recording) {
        String command = requireNonNullElse(recording.origin().mainArguments(), "")
                .strip()
                .split("\\s", 2)[0];
        String name = command.substring(command.indexOf('/') + 1);
        Method main = new Method(name, "main", "");
        CodeOwners owners = CodeOwners.of(recording);
        boolean isProgram = CLASS_NAME.matcher(name).matches()
                && !owners.is(KnownFrames.JDK, main)
                && !owners.is(KnownFrames.HOST, main);
        return isProgram ? Optional.of(name) : Optional.empty();
    }

    private static MyCodeGuess fromMainClass(String mainClass, PackageWeights weights) {
        String mainRoot = PackageRoots.of(mainClass);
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
