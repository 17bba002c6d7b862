package contrail.model.data.facts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every file of the load that a recording came from, and what became of it. */
public record InputFiles(List<File> files) implements Fact.Timeless {

    public enum Outcome {
        READ("read"),
        PART("read in part"),
        SKIPPED("skipped"),
        FAILED("not read");

        private final String label;

        Outcome(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /**
     * One file, or one entry of an archive.
     *
     * @param kind what it was read as; null if it was not
     * @param reason null if it was read whole
     */
    public record File(
            String name,
            @Nullable String kind,
            Outcome outcome,
            @Nullable String reason) {}

    public static List<File> of(Facts facts) {
        return facts.all(InputFiles.class).stream()
                .flatMap(load -> load.files.stream())
                .distinct()
                .toList();
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return false;
    }
}
