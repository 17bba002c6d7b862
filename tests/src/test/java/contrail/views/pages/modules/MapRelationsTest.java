package contrail.views.pages.modules;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.ModuleExports;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the map shows around a selected module, and that its tiles can be read. */
class MapRelationsTest {
    private static final Recording SHOP = Examples.modules("shop", Examples.moduleGraph(), "");

    private static Drawn map(Recording recording, Focus focus, double width, double height) {
        ModuleChart chart = Presentation.MAP.prepare(Scope.of(recording), "", focus);
        return Drawn.of(chart.seenFrom(new ModuleChart.Viewpoint(focus, null, 0, Camera.FIT)), width, height);
    }

    @Test
    void aSelectedModuleLightsUpItsReadersAndWhatItReads() {
        Drawn drawn = map(SHOP, new Focus.Module("java.sql"), 900, 400);

        assertThat(drawn.behind("shop").colour()).isEqualTo(Relations.Kind.OPEN_EXPORT.colour(Drawn.PALETTE));
        assertThat(drawn.behind("java.logging").colour()).isEqualTo(Relations.Kind.READ.colour(Drawn.PALETTE));
        assertThat(drawn.strings()).contains("Unqualified exports to: 1", "Reads: 2");
        assertThat(drawn.hitOn("java.logging").tooltip()).contains("Is read by java.sql");
    }

    @Test
    void qualifiedExportsStandOutAndStrangersFade() {
        assertThat(map(SHOP, new Focus.Module("java.base"), 900, 400)
                        .behind("java.sql")
                        .colour())
                .isEqualTo(Relations.Kind.NAMED_EXPORT.colour(Drawn.PALETTE));
        assertThat(map(SHOP, new Focus.Module("java.logging"), 900, 400)
                        .behind("shop")
                        .colour())
                .isEqualTo(Drawn.PALETTE.panel());
    }

    @Test
    void theLegendNamesOnlyWhatIsDrawn() {
        assertThat(map(SHOP, Focus.none(), 900, 400).strings())
                .contains("JDK", "Application", "Qualified exports")
                .doesNotContain("Unnamed", "Changed by a JVM argument");
    }

    @ParameterizedTest
    @CsvSource({"640, 280", "900, 400", "1400, 650"})
    void everyModuleOfTheJdkHasItsWholeName(int width, int height) {
        List<ModuleExports.JavaModule> modules = new ArrayList<>();
        List<ModuleExports.Export> exports = new ArrayList<>();
        for (Module module : ModuleLayer.boot().modules()) {
            modules.add(Examples.module(module.getName()));
            module.getPackages().forEach(name -> exports.add(new ModuleExports.Export(module.getName(), name, null)));
        }
        Recording jdk = Examples.modules("jdk", new ModuleExports(modules, exports, List.of(), false, false), "");

        String written = String.join("", map(jdk, Focus.none(), width, height).strings());

        assertThat(written)
                .contains(modules.stream().map(ModuleExports.JavaModule::name).toList());
    }
}
