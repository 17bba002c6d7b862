package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Examples;
import contrail.fixtures.Incident;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Per;
import contrail.model.schema.Attribute;
import contrail.model.schema.ComparedListing;
import contrail.model.schema.Listing;
import contrail.model.schema.RowOrdering;
import contrail.model.topics.cpu.CpuListings;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.FlameListings;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ComparedScopesTest {
    private static final TextOptions OPTIONS = TextOptions.masked(ZoneOffset.UTC);

    @Test
    void rowsOfBothSidesAppearPerSecondTheLargestChangeFirst() {
        Scope before = sampled("a.A.kept", "a.A.gone", "a.A.gone", "a.A.gone").with(Examples.seconds(0, 4));
        Scope after = sampled("a.A.kept", "a.A.kept", "a.A.added").with(Examples.seconds(0, 2));
        ComparedListing<CallTree.HotMethod> both = methods(before, after);
        assertThat(lines(both.listing()))
                .containsExactly(
                        "a.A.kept|0.25|1.00|+0.75|×4.00|2|67%|2|67%",
                        "a.A.gone|0.75|0|-0.75|gone|–|–|–|–", "a.A.added|0|0.50|+0.50|new|1|33%|1|33%");
        assertThat(both.listing().rows().stream()
                        .filter(both.isOnlyInBaseline())
                        .map(CallTree.HotMethod::name))
                .containsExactly("a.A.gone");
    }

    @Test
    void theChangeSortsAsANumber() {
        Listing<CallTree.HotMethod> listing = methods(
                        sampled("a.A.less", "a.A.less", "a.A.same"), sampled("a.A.more", "a.A.same"))
                .listing();
        Attribute<CallTree.HotMethod> change = listing.columns().stream()
                .filter(column -> column.key().equals("change"))
                .findFirst()
                .orElseThrow();
        assertThat(RowOrdering.arrange(listing, "", change, true, OPTIONS))
                .extracting(CallTree.HotMethod::name)
                .containsExactly("a.A.more", "a.A.same", "a.A.less");
    }

    @Test
    void whatTheBaselineDidNotRecordIsNotNew() {
        Scope blind = Scope.of(Examples.notRecording(Topic.CPU_SAMPLES, ""));
        assertThat(lines(methods(blind, sampled("a.A.run")).listing()))
                .singleElement()
                .asString()
                .startsWith("a.A.run|–|0.10|–|–|");
    }

    @Test
    void threadsAreAddedUpByPool() {
        Scope all = Scope.of(Examples.cpu(4, 2));
        ComparedScopes compared =
                new ComparedScopes(all.with(Examples.seconds(0, 2)), all.with(Examples.seconds(4, 5)), Per.SECOND);
        assertThat(lines(compared.listing(scope -> CpuListings.threads(scope, ThreadCpu.busiest(scope)))
                        .listing()))
                .containsExactly("t*|200 ms|1.20 s|+1.00 s|×6.00|2");
    }

    @Test
    void aWholePoolStandsForAWholePoolAndAPartForAsManyThreads() {
        Recording old =
                Incident.recording(List.of("holder", "worker-7", "worker-2", "worker-9"), Incident.millis(0, 1000));
        Recording now = Incident.recording(List.of("holder", "worker-1", "worker-2"), Incident.millis(0, 1000));
        assertThat(counterparts(old, now, "worker-*")).containsExactly("worker-7", "worker-2", "worker-9");
        assertThat(counterparts(old, now, "worker-2")).containsExactly("worker-2");
        assertThat(counterparts(old, now, "worker-1")).containsExactly("worker-7");
        assertThat(counterparts(now, now, "worker-2")).containsExactly("worker-2");
    }

    private static List<String> counterparts(Recording old, Recording now, String glob) {
        Scope selected = Scope.of(now).with(ThreadFilter.matching(now, List.of(glob)));
        return new ComparedScopes(Scope.of(old), selected, Per.SECOND)
                .before()
                .threadIds()
                .mapToObj(old::threadName)
                .toList();
    }

    private static Scope sampled(String... stacks) {
        return Scope.of(Examples.sampled(Samples.Kind.CPU, stacks));
    }

    private static ComparedListing<CallTree.HotMethod> methods(Scope before, Scope after) {
        return new ComparedScopes(before, after, Per.SECOND)
                .listing(scope -> FlameListings.hotMethods(HotMethods.of(scope, Measure.CPU), true));
    }

    private static <T> List<String> lines(Listing<T> listing) {
        return listing.rows().stream()
                .map(row -> listing.shownColumns().stream()
                        .map(column -> column.format(row, OPTIONS))
                        .collect(Collectors.joining("|")))
                .toList();
    }
}
