package contrail.model.topics.memory;

import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Link;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a growing live set into sentences. */
public record LeakWording(Leak leak, Facts facts) {
    /** The path is in the Memory page in full. */
    private static final int MOST_STEPS = 8;

    /** An object of the site and class that most of the suspect's have. */
    public Optional<OldObject> example() {
        return Optional.ofNullable(leak.suspect())
                .map(suspect -> suspect.largestPart().example());
    }

    /** Takes the window in words, as in "From 10:00:00 to 10:05:00". */
    public String verdict(String when) {
        HeapLimit limit = HeapLimit.of(facts);
        String share = limit.isKnown()
                ? ", " + Units.percent(leak.filled()) + " of its " + Units.bytes(limit.maxBytes()) + " limit"
                : "";
        String growth = when + ", the heap after collections grew from " + Units.bytes(leak.startBytes()) + " to "
                + Units.bytes(leak.endBytes()) + share + ".";
        return growth + " "
                + example().map(LeakWording::culprit).orElse("It does not level off, which suggests a leak.");
    }

    public String detail(long pausedNanos) {
        List<String> sentences = new ArrayList<>();
        sentences.add(outlook());
        if (leak.oldCollections() > 0) {
            sentences.add(
                    "The growth outlived " + Units.count(leak.oldCollections(), "collection") + " of old objects.");
        } else {
            sentences.add(
                    "That the growth is alive is inferred from the paths to roots, and not from collections of old objects.");
        }
        sentences.add("Collections stopped the program for " + Units.duration(pausedNanos) + " meanwhile.");
        evidence().ifPresent(sentences::add);
        example()
                .filter(object -> !object.path().isEmpty())
                .map(LeakWording::path)
                .ifPresent(sentences::add);
        OldObjectWording.gaps(facts).ifPresent(sentences::add);
        Coverage coverage = facts.coverage(Topic.OLD_OBJECTS);
        if (!coverage.recorded()) {
            sentences.add("What keeps it is unknown, since no old objects are recorded. " + coverage.advice());
        }
        return String.join(" ", sentences);
    }

    private static String culprit(OldObject object) {
        String objects = object.className() == null ? "objects" : Names.simple(object.className()) + " objects";
        if (object.keeper() != null) {
            String what = object.site() == null
                    ? "more and more " + objects
                    : "what " + object.site().shortName() + " allocates";
            return "The leak is in " + PathWording.keeper(object.keeper()) + ", which keeps " + what + ".";
        } else if (object.site() != null) {
            return "What stays is allocated in " + object.site().shortName() + ".";
        }
        return "What stays is mostly " + objects + ".";
    }

    private String outlook() {
        double rate = leak.bytesPerSecond();
        String speed = "That is " + Units.bytes(Math.round(rate * 60)) + " a minute";
        if (leak.atLimit()) {
            return speed + ", and the heap has no room left.";
        } else if (Double.isNaN(leak.filled())) {
            return speed + ".";
        }
        long room = Math.max(0, HeapLimit.of(facts).maxBytes() - leak.endBytes());
        return speed + ", which would fill the heap " + Units.duration(Math.round(room / rate * 1e9))
                + " later (inferred). A cache that has yet to reach its bound looks the same.";
    }

    private Optional<String> evidence() {
        Retained suspect = leak.suspect();
        String sampled = Units.count(leak.samples(), "old object") + " sampled in that time";
        if (suspect != null) {
            return Optional.of("Of the " + sampled + ", " + Units.count(suspect.samples()) + " have this source.");
        } else if (facts.coverage(Topic.OLD_OBJECTS).recorded()) {
            return Optional.of("No one source stands out among the " + sampled + ".");
        }
        return Optional.empty();
    }

    private static String path(OldObject object) {
        List<Link> general = object.path().stream().map(Link::general).toList();
        int keeper = object.keeper() == null ? 0 : Math.max(0, general.indexOf(object.keeper()));
        List<Link> named = general.subList(keeper, general.size()).stream()
                .filter(link -> link.skipped() == 0)
                .distinct()
                .toList();
        List<String> steps = new ArrayList<>(
                named.stream().limit(MOST_STEPS).map(Link::shortName).toList());
        if (named.size() > MOST_STEPS) {
            steps.add("…");
        }
        steps.add(object.className() == null ? "the object" : Names.simple(object.className()));
        return "Path: " + String.join(" → ", steps) + ".";
    }
}
