package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Leaking;
import contrail.fixtures.Recorded;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Link;
import contrail.model.data.table.Method;
import contrail.model.diagnosis.EventListings;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.model.schema.Listing;
import contrail.model.topics.memory.AllocationRate;
import contrail.model.topics.memory.Allocations;
import contrail.model.topics.memory.OldObject;
import contrail.model.topics.memory.OldObjectWording;
import contrail.model.topics.memory.PathTree;
import contrail.model.topics.memory.PathWording;
import contrail.model.topics.memory.Retained;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaks and their healthy twins, as real JVMs record them. */
class LeakTest {
    private static final String LEAKING = Leaking.class.getName();

    private static Scope recorded(String name, String collector, String detail) {
        return Scope.of(Recorded.load(Leaking.file(name, collector, detail)));
    }

    private static Finding leakIn(Scope scope) {
        return Findings.of(scope).stream()
                .filter(finding -> finding.rule().equals("memory-leak"))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"G1", "Serial"})
    void aLeakComesFirstAndNamesTheFieldAndTheMethod(String collector) {
        // A loaded machine may add findings about its processors.
        Finding first = Findings.of(recorded("leak", collector, "paths")).stream()
                .filter(finding -> finding.topic() != Topic.CPU_LOAD)
                .findFirst()
                .orElseThrow();

        assertThat(first.rule()).isEqualTo("memory-leak");
        assertThat(first.title()).contains("Leaking$Mailroom.undelivered", "Leaking.receive", "MiB limit");
        assertThat(first.detail()).contains("HashMap.table", "Leaking$Letter.pages → byte[]");
        assertThat(first.stack()).extracting(frame -> frame.method().name()).contains("receive");
    }

    @Test
    void withoutPathsItNamesTheMethodAndTheOption() {
        Finding leak = leakIn(recorded("leak", "Parallel", "stacks"));

        assertThat(leak.title()).contains("What stays is allocated in Leaking.receive.");
        assertThat(leak.detail()).contains("What keeps old objects is not recorded", "path-to-gc-roots=true");
    }

    @Test
    void withoutOldObjectsNothingIsListedAndTheOptionIsGiven() {
        Scope scope = recorded("churn", "G1", "off");

        assertThat(Retained.of(scope)).isEmpty();
        assertThat(OldObjectWording.whyNoPaths(scope.facts())).contains("Not recorded", "path-to-gc-roots=true");
    }

    @ParameterizedTest
    @CsvSource({"warm-up, G1, paths", "warm-up, Parallel, stacks", "churn, G1, off", "sawtooth, Serial, paths"})
    void aHealthyTwinIsNoLeak(String name, String collector, String detail) {
        Scope scope = recorded(name, collector, detail);

        assertThat(GarbageCollections.of(scope.facts()).size()).isGreaterThan(3);
        assertThat(Findings.of(scope)).extracting(Finding::rule).doesNotContain("memory-leak");
    }

    @Test
    void theWholePathIsListedAndShownInTheEvent() {
        Scope scope = recorded("leak", "G1", "paths");
        OldObject example = Retained.of(scope).getFirst().example();
        EventTable events = scope.recording().tables().stream()
                .filter(table -> table.type().name().equals("jdk.OldObjectSample"))
                .findFirst()
                .orElseThrow();
        Listing<EventRef> listing = EventListings.of(scope, events);
        TextOptions options = TextOptions.masked(ZoneOffset.UTC);

        assertThat(example.path().getFirst().kind()).isEqualTo(Link.Kind.ROOT);
        assertThat(example.path())
                .extracting(link -> link.general().qualifiedName())
                .endsWith(
                        LEAKING + ".MAILROOM",
                        LEAKING + "$Mailroom.undelivered",
                        "java.util.HashMap.table",
                        "java.util.HashMap$Node[]",
                        "java.util.HashMap$Node.value",
                        LEAKING + "$Letter.pages");
        assertThat(listing.rows().stream()
                        .flatMap(event -> listing.columns().stream().map(column -> column.format(event, options))))
                .contains("byte[]")
                .anyMatch(text -> text.contains("static Leaking.MAILROOM → Leaking$Mailroom.undelivered"))
                .noneMatch(text -> text.contains("referrer="));
    }

    @Test
    void theTreeJoinsThePathsToAllElements() {
        Scope scope = recorded("leak", "G1", "paths");
        List<PathTree.Node> nodes = PathTree.of(scope);
        PathTree.Node leaf =
                nodes.stream().filter(node -> node.link() == null).findFirst().orElseThrow();
        long withPaths = OldObject.of(scope).stream()
                .filter(object -> !object.path().isEmpty())
                .count();

        assertThat(PathWording.node(leaf)).isEqualTo("byte[], allocated in Leaking.receive");
        assertThat(leaf.objects().samples())
                .isGreaterThan(nodes.getFirst().objects().samples() / 2);
        assertThat(nodes.stream()
                        .filter(node -> node.link() == null)
                        .mapToLong(node -> node.objects().samples())
                        .sum())
                .isEqualTo(withPaths);
    }

    @Test
    void allocationIsChargedToTheUsersMethodAndAddsUpEveryWay() {
        Scope scope = recorded("churn", "G1", "off");
        Allocations allocations = Allocations.of(scope);
        Allocations.Share top = allocations.bySiteAndClass().getFirst();
        TimeSeries rate = AllocationRate.of(scope);
        double plotted = IntStream.range(1, rate.size())
                .mapToDouble(step -> rate.value(step) * (rate.time(step) - rate.time(step - 1)) / 1e9)
                .sum();

        assertThat(top.site()).isEqualTo(new Method(LEAKING, "scribble", ""));
        assertThat(top.className()).isEqualTo("byte[]");
        assertThat(scope.recording()
                        .threadName(allocations.byThread().getFirst().thread()))
                .isEqualTo("main");
        assertThat(List.of(allocations.bySite(), allocations.byClass(), allocations.byThread()))
                .extracting(shares ->
                        shares.stream().mapToLong(Allocations.Share::bytes).sum())
                .containsOnly(allocations.totalBytes());
        assertThat(plotted / allocations.totalBytes()).isBetween(0.999, 1.001);
    }

    @Test
    void anOldObjectIsAsOldAsTheTimeFromItsAllocationToTheDump() {
        Scope scope = recorded("leak", "G1", "paths");
        Retained group = Retained.of(scope).getFirst();

        assertThat(group.youngestNanos()).isPositive().isLessThan(group.medianAgeNanos());
        assertThat(group.oldestNanos()).isGreaterThan(group.medianAgeNanos());
        assertThat(group.objects().stream()
                        .map(object -> object.allocation().start() + object.ageNanos())
                        .distinct())
                .singleElement()
                .matches(scope.recording().span()::contains);
    }
}
