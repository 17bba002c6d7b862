package contrail.views.pages.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Drawn;
import contrail.fixtures.Recorded;
import contrail.model.Scope;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Topic;
import contrail.model.topics.jvm.JvmTable;
import org.junit.jupiter.api.Test;

class JvmChartTest {
    @Test
    void aLowChartKeepsThePlotOfTheChosenTable() {
        Scope scope = Scope.of(Recorded.of("convoy"));

        assertThat(Drawn.of(JvmChart.of(scope), 1000, 700).strings())
                .containsSubsequence("Threads", "Classes", "Code cache");
        assertThat(Drawn.of(new JvmChart(scope, scope.recordedRange(), JvmTable.CODE_CACHE, null), 1000, 220)
                        .strings())
                .containsSubsequence("Threads", "Code cache")
                .doesNotContain("Classes");
    }

    @Test
    void withoutReadingsItSaysHowToRecordThem() {
        Constructed made = new Constructed();
        made.facts().cover(Topic.THREAD_COUNTS, Coverage.missing("Switch them on."));

        assertThat(Drawn.of(JvmChart.of(Scope.of(made.build(1, Constructed.MILLI))))
                        .prose())
                .contains("Switch them on.");
    }
}
