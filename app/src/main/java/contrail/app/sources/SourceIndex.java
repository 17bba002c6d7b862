package contrail.app.sources;

import contrail.model.Cancellation;
import contrail.model.data.text.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the file of a class. A class's name is only compared with the scanned files, and never made into a path. */
final class SourceIndex {
    /** A search reads at most so many files of the right name, and as many of the right folder. */
    private static final int MOST_READ = 200;

    private static final Pattern PACKAGE = Pattern.compile(
            "(?m)^\\x{FEFF}?[ \\t]*+package[ \\t]++(?!object\\b)([\\p{L}\\p{N}_.`]++)[ \\t]*+(?:[;{/]|$)");
    /** Folders that hold tests, or a build's copies of the sources. */
    private static final Pattern SECOND_CHOICE = Pattern.compile("/(test|target|build|out)/");

    private final SourceScan scan;
    private final Map<String, List<SourceFile>> byName = new HashMap<>();

    SourceIndex(SourceScan scan) {
        this.scan = scan;
        for (SourceFile file : scan.files()) {
            String name = file.fileName().substring(0, file.fileName().lastIndexOf('.'));
            byName.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(file);
        }
    }

    List<String> problems() {
        return scan.problems();
    }

    /** An inner class or a lambda is found in the file of its outermost class. */
    Optional<SourceFile> find(String className) throws IOException {
        String outer = Names.outermostClass(className);
        String name = Names.simple(outer);
        String packageName = Names.packageOf(outer);
        String folder = packageName.isEmpty() ? "/" : "/" + packageName.replace('.', '/') + "/";
        for (SourceFile file : named(name, folder)) {
            Cancellation.check();
            if (packageOf(file.text()).equals(packageName)) {
                return Optional.of(file);
            }
        }
        return name.isEmpty() ? Optional.empty() : declaring(name, packageName, folder);
    }

    /** Kotlin puts the functions of Cart.kt into the class CartKt, and lets a file lie in any folder. */
    private List<SourceFile> named(String name, String folder) {
        return Stream.of(name, name.replaceFirst("Kt$", ""))
                .distinct()
                .flatMap(candidate -> byName.getOrDefault(candidate, List.of()).stream())
                .sorted(Comparator.comparing((SourceFile file) -> !file.folder().endsWith(folder))
                        .thenComparing(SourceIndex::isSecondChoice))
                .limit(MOST_READ)
                .toList();
    }

    /** A class need not be in a file of its own name. */
    private Optional<SourceFile> declaring(String name, String packageName, String folder) throws IOException {
        Pattern declaration = Pattern.compile(
                "(?m)^(?:[a-z]++ ){0,5}?(?:class|interface|enum|record|object|trait) " + Pattern.quote(name) + "\\b");
        List<SourceFile> neighbours = scan.files().stream()
                .filter(file -> file.folder().endsWith(folder))
                .sorted(Comparator.comparing(SourceIndex::isSecondChoice))
                .limit(MOST_READ)
                .toList();
        for (SourceFile file : neighbours) {
            Cancellation.check();
            String text = textOrNothing(file);
            if (declaration.matcher(text).find() && packageOf(text).equals(packageName)) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }

    /** A neighbour that cannot be read must not end the search. */
    private static String textOrNothing(SourceFile file) {
        try {
            return file.text();
        } catch (IOException e) {
            return "";
        }
    }

    /** Scala may give a package in several clauses. */
    private static String packageOf(String text) {
        return PACKAGE.matcher(text)
                .results()
                .map(clause -> clause.group(1).replace("`", ""))
                .collect(Collectors.joining("."));
    }

    private static boolean isSecondChoice(SourceFile file) {
        return SECOND_CHOICE.matcher(file.folder()).find();
    }
}
