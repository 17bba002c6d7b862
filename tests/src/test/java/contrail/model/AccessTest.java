package contrail.model;

import static contrail.model.topics.modules.Access.Verdict.ALLOWED;
import static contrail.model.topics.modules.Access.Verdict.DENIED;
import static contrail.model.topics.modules.Access.Verdict.NOT_RECORDED;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Examples;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Topic;
import contrail.model.topics.modules.Access;
import contrail.model.topics.modules.ModuleChanges;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleWording;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Access between modules and changes of a module graph, as data and as sentences. */
class AccessTest {
    private static final ModuleExports GRAPH = Examples.moduleGraph();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            shop | java/sql | ALLOWED | java.sql exports java.sql to everyone. shop reads java.sql. |
            shop | com.shop.api | ALLOWED | The package is in shop itself. |
            java.sql | jdk.internal.misc | ALLOWED | java.base exports jdk.internal.misc to java.sql. \
            java.sql reads java.base. |
            unnamed | java.lang | ALLOWED | java.base exports java.lang to everyone. \
            An unnamed module reads every module. |
            shop | java.util.logging | DENIED | java.logging exports java.util.logging to everyone. \
            shop does not read java.logging. | --add-reads shop=java.logging
            shop | jdk.internal.misc | DENIED | java.base exports jdk.internal.misc only to java.logging, java.sql, \
            not to shop. shop reads java.base. | --add-exports java.base/jdk.internal.misc=shop
            shop | jdk.internal.vm | DENIED | No module exports jdk.internal.vm. Packages that are not exported are \
            not recorded, so its module, java.base, is inferred from its name. \
            | --add-exports java.base/jdk.internal.vm=shop
            shop | org.other | DENIED | No module exports org.other. Packages that are not exported are not recorded, \
            so its module is unknown. | --add-exports MODULE/org.other=shop
            shop | com.shop.impl | NOT_RECORDED | No module exports com.shop.impl. Packages that are not exported are \
            not recorded, so it may be one of shop's own (inferred from its name). |
            nobody | java.lang | NOT_RECORDED | The recording has no module called nobody. \
            For code on the class path, ask about ALL-UNNAMED. |
            """)
    void answersWithReasonsAndTheMissingFlag(
            String from, String packageName, Access.Verdict verdict, String reasons, String flag) {
        Access access = ask(GRAPH, "", from, packageName);
        assertThat(access.verdict()).isEqualTo(verdict);
        assertThat(sentences(access)).isEqualTo(reasons);
        assertThat(access.flags())
                .map(ModuleFlag::toString)
                .isEqualTo(Stream.ofNullable(flag).toList());
    }

    @Test
    void jvmArgumentsGrantOnlyTheirOwnTarget() {
        String arguments = "--add-opens=java.logging/sun.log=shop,ALL-UNNAMED --add-reads shop=java.logging";
        Access granted = ask(GRAPH, arguments, "shop", "sun.log");
        assertThat(ModuleWording.verdict(granted)).isEqualTo("Yes, shop can use sun.log.");
        assertThat(ModuleWording.reasons(granted))
                .containsExactly(
                        "The JVM was started with --add-opens java.logging/sun.log=shop.",
                        "The JVM was started with --add-reads shop=java.logging.");
        Access other = ask(GRAPH, arguments, "java.sql", "sun.log");
        assertThat(ModuleWording.verdict(other)).isEqualTo("No, java.sql cannot use sun.log.");
        assertThat(sentences(other)).startsWith("No export of sun.log to java.sql is recorded.");
    }

    @Test
    void whatIsNotRecordedIsNeverADenial() {
        ModuleExports sketchy = new ModuleExports(GRAPH.modules(), GRAPH.exports(), GRAPH.reads(), true, false);
        assertThat(sentences(ask(sketchy, "", "shop", "org.other")))
                .startsWith("OpenJ9's recorder leaves most exports out");
        Access toOthers = ask(sketchy, "", "shop", "jdk.internal.misc");
        assertThat(ModuleWording.verdict(toOthers)).isEqualTo("Not recorded whether shop can use jdk.internal.misc.");

        Access withoutReads = ask(withoutReads(), "", "shop", "java.sql");
        assertThat(withoutReads.verdict()).isEqualTo(NOT_RECORDED);
        assertThat(sentences(withoutReads)).endsWith("Reads are not recorded.");
        Access withoutExports = Access.of(Examples.notRecording(Topic.MODULE_EXPORTS, "Turn it on."), "unnamed", "a");
        assertThat(sentences(withoutExports)).isEqualTo("Exports are not recorded. Turn it on.");
    }

    @Test
    void anExportToAllUnnamedModulesCanLookLikeOneToEveryone() {
        ModuleExports ambiguous = new ModuleExports(GRAPH.modules(), GRAPH.exports(), GRAPH.reads(), false, true);
        String argument = "--add-exports java.logging/java.util.logging=ALL-UNNAMED";
        assertThat(ask(ambiguous, "", "java.sql", "java.util.logging").verdict())
                .isEqualTo(ALLOWED);
        Access access = ask(ambiguous, argument, "java.sql", "java.util.logging");
        assertThat(access.verdict()).isEqualTo(NOT_RECORDED);
        assertThat(sentences(access)).contains("the recording cannot tell which");
        assertThat(ask(ambiguous, argument, "shop", "java.util.logging").verdict())
                .isEqualTo(DENIED);
    }

    @Test
    void aComparisonLeavesOutWhatOneSideDoesNotRecord() {
        ModuleExports.Export added = new ModuleExports.Export("shop", "com.shop.spi", "java.sql");
        ModuleExports now = new ModuleExports(GRAPH.modules(), List.of(added), GRAPH.reads(), true, false);
        ModuleChanges changes =
                ModuleChanges.between(Examples.modules("old", withoutReads(), ""), Examples.modules("new", now, ""));
        assertThat(changes.exports().added()).isEmpty();
        assertThat(changes.exports().removed()).isEmpty();
        assertThat(changes.reads().added()).isEmpty();
        assertThat(ModuleWording.omissions(changes))
                .containsExactly(
                        "Exports are not compared. " + ModuleWording.SKETCHY,
                        "Reads are not compared: they are not recorded in old.");
    }

    @Test
    void anExportToEveryoneWinsInEitherOrder() {
        List<ModuleExports.Export> exports = List.of(
                new ModuleExports.Export("shop", "api", null), new ModuleExports.Export("shop", "api", "java.sql"));
        for (List<ModuleExports.Export> order : List.of(exports, exports.reversed())) {
            ModuleGraph graph = ModuleGraph.of(
                    Examples.modules("app", new ModuleExports(GRAPH.modules(), order, List.of(), false, false), ""));
            assertThat(graph.nodes().get("shop").exports().get("api")).isEmpty();
        }
    }

    private static ModuleExports withoutReads() {
        return new ModuleExports(GRAPH.modules(), GRAPH.exports(), List.of(), false, false);
    }

    private static Access ask(ModuleExports graph, String jvmArguments, String from, String packageName) {
        return Access.of(Examples.modules("app", graph, jvmArguments), from, packageName);
    }

    private static String sentences(Access access) {
        return String.join(" ", ModuleWording.reasons(access));
    }
}
