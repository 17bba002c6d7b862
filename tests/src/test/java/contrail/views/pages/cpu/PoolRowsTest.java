package contrail.views.pages.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Recorded;
import contrail.model.Scope;
import contrail.model.data.text.Names;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import contrail.views.focus.Target;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PoolRowsTest {
    private final Scope scope = Scope.of(Recorded.load(Path.of("golden/hotspot/spring-dbcp-transaction.jfr.xz")));

    @Test
    void aPoolIsOneRowUntilItIsUnfolded() {
        Drawn folded = Drawn.of(CpuChart.of(scope));
        assertThat(folded.strings()).filteredOn(text -> text.startsWith("qtp")).containsExactly("qtp13063602-* (20)");
        Target.Toggle toggle =
                (Target.Toggle) folded.hitOn("qtp13063602-* (20)").subject();
        Drawn open = Drawn.of(new CpuChart(
                scope, scope.recordedRange(), ThreadCpu.busiest(scope), Set.of(toggle.lane()), false, null));
        assertThat(open.strings()).contains("qtp13063602-26", "qtp13063602-30");
    }

    @Test
    void hotMethodsLeadWithTheUsersCode() {
        assertThat(HotMethods.ownFirst(scope, Measure.CPU).methods().subList(0, 2))
                .extracting(method -> Names.simpleMethod(method.name()))
                .containsExactly("Partners.call", "Orders.select");
    }
}
