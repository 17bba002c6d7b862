package contrail.views.pages.modules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import contrail.fixtures.Drawn;
import contrail.fixtures.Examples;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Topic;
import contrail.views.draw.Box;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ModuleChartsTest {
    private static final String FLAG = "--add-opens java.base/java.lang=ALL-UNNAMED";
    private static final Recording SHOP = Examples.modules("shop", Examples.moduleGraph(), FLAG);
    private static final Focus BASE = new Focus.Module("java.base");

    @Test
    void everyEmptyChartGivesTheAdvice() {
        Recording recording = Examples.notRecording(Topic.MODULE_EXPORTS, "Turn it on.");
        for (Presentation presentation : Presentation.values()) {
            assertThat(Drawn.of(prepare(presentation, recording, "")).prose()).endsWith("Turn it on.");
        }
    }

    @Test
    void theMapHasATilePerModuleAndMarksThoseThatFlagsChange() {
        Drawn drawn = Drawn.of(prepare(Presentation.MAP, SHOP, ""));
        assertThat(drawn.hitOn("java.base"))
                .isEqualTo(new Hit("java.base 1.0\nPackages: 1 to everyone, 1 qualified\nDouble-click to open", BASE));
        assertThat(drawn.behind("shop").colour())
                .isNotEqualTo(drawn.behind("java.sql").colour());
        Box base = drawn.behind("java.base").box();
        assertThat(drawn.polygons())
                .singleElement()
                .satisfies(mark -> assertThat(mark.points()).contains(new Drawn.Point(base.right(), base.y())));
    }

    @Test
    void theMapSearchesPackagesAndOpensAModule() {
        assertThat(Drawn.of(prepare(Presentation.MAP, SHOP, "com.shop")).strings())
                .contains("shop")
                .doesNotContain("java.base");
        assertThat(Drawn.of(prepare(Presentation.MAP, SHOP, "nothing")).prose())
                .endsWith("No module or exported package matches");
        ModuleChart opened = prepare(Presentation.MAP, SHOP, "").seenFrom(viewpoint("java.base", 0));
        assertThat(opened.title()).isEqualTo("Packages that java.base exports");
        assertThat(Drawn.of(opened).strings())
                .containsSubsequence(
                        "java.base: 2 exported packages",
                        "java.lang",
                        "to everyone",
                        "jdk.internal.misc",
                        "to java.logging, java.sql");
    }

    @Test
    void whatDoesNotFitIsCounted() {
        List<ModuleExports.JavaModule> modules = IntStream.range(0, 170)
                .mapToObj(i -> Examples.module("org.example.m" + i))
                .toList();
        List<ModuleExports.Export> exports = modules.stream()
                .map(module -> new ModuleExports.Export(module.name(), module.name(), "org.example.m0"))
                .toList();
        List<ModuleExports.Read> reads = modules.stream()
                .skip(1)
                .map(module -> new ModuleExports.Read(module.name(), "org.example.m0"))
                .toList();
        Recording many = Examples.modules("many", new ModuleExports(modules, exports, reads, false, false), "");
        assertThat(Drawn.of(prepare(Presentation.MAP, many, "")).strings())
                .filteredOn(text -> text.matches(".*m\\d+"))
                .hasSize(170);
        assertThat(Drawn.of(prepare(Presentation.MAP, many, ""), 400, 200).prose())
                .contains("smaller modules not drawn: search to find them");
        assertThat(Drawn.of(prepare(Presentation.MATRIX, many, "")).prose()).contains("The 13 of 170 exporters");
        assertThat(Drawn.of(prepare(Presentation.NEIGHBOURS, many, "")).strings())
                .contains("read by 157 more");
    }

    @Test
    void theMatrixHasARowPerTargetAndScrolls() {
        ModuleChart matrix = prepare(Presentation.MATRIX, SHOP, "");
        assertThat(Drawn.of(matrix).strings())
                .containsSubsequence("java.", "base", "java.logging", "1", "java.sql", "1");
        Drawn scrolled = Drawn.of(matrix.seenFrom(viewpoint(null, 1)));
        assertThat(scrolled.strings()).doesNotContain("java.logging");
        assertThat(scrolled.text("base").bold()).isTrue();
        assertThat(scrolled.hitOn("1")).isEqualTo(new Hit("java.base exports to java.sql:\njdk.internal.misc", BASE));
        assertThat(Drawn.of(prepare(Presentation.MATRIX, SHOP, "logging")).strings())
                .contains("java.logging")
                .doesNotContain("java.sql");
    }

    @Test
    void neighboursStandAroundTheFocusedModule() {
        assertThat(prepare(Presentation.NEIGHBOURS, SHOP, "").title()).isEqualTo("Neighbours of shop");
        Drawn drawn = Drawn.of(Presentation.NEIGHBOURS.prepare(Scope.of(SHOP), "", BASE));
        assertThat(drawn.text("shop").x()).isLessThan(drawn.text("java.base").x());
        assertThat(drawn.text("ALL-UNNAMED").x())
                .isGreaterThan(drawn.text("java.base").x());
        assertThat(drawn.hitOn("--add-opens").tooltip()).isEqualTo(FLAG);
        assertThat(drawn.hitOn("1 package").tooltip()).isEqualTo("jdk.internal.misc");
        assertThat(drawn.lines()).filteredOn(Drawn.Line::dashed).hasSize(1);
    }

    @Test
    void withoutExportsTheDefaultIsTheGraphOfDirectReads() {
        ModuleExports graph = Examples.moduleGraph();
        List<ModuleExports.Read> reads = new ArrayList<>(graph.reads());
        reads.add(new ModuleExports.Read("shop", "java.logging"));
        Recording recording =
                Examples.modules("reads", new ModuleExports(graph.modules(), List.of(), reads, false, false), "");
        Drawn drawn = Drawn.of(Presentation.defaultChart(Scope.of(recording)));
        assertThat(drawn.strings()).contains("shop", "java.sql", "java.logging").doesNotContain("java.base");
        assertThat(drawn.lines()).hasSize(2);
    }

    @Property(tries = 50)
    void treemapTilesFillTheBoxInProportion(
            @ForAll @Size(min = 1, max = 30) List<@IntRange(min = 1, max = 500) Integer> sizes) {
        double[] weights = sizes.stream()
                .sorted(Comparator.reverseOrder())
                .mapToDouble(size -> size)
                .toArray();
        double areaPerWeight = 300 * 200 / Arrays.stream(weights).sum();
        List<Box> tiles = Treemap.tile(weights, new Box(0, 0, 300, 200));
        for (int i = 0; i < weights.length; i++) {
            Box tile = tiles.get(i);
            assertThat(tile.width() * tile.height()).isCloseTo(weights[i] * areaPerWeight, within(0.01));
            assertThat(tiles)
                    .filteredOn(other -> other.contains(tile.x() + tile.width() / 2, tile.middle()))
                    .hasSize(1);
        }
    }

    private static ModuleChart prepare(Presentation presentation, Recording recording, String query) {
        return presentation.prepare(Scope.of(recording), query, Focus.none());
    }

    private static ModuleChart.Viewpoint viewpoint(String opened, int firstRow) {
        return new ModuleChart.Viewpoint(BASE, opened, firstRow, Camera.FIT);
    }
}
