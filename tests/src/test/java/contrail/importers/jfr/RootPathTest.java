package contrail.importers.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.table.Link;
import contrail.model.data.table.Symbols;
import contrail.model.topics.memory.PathWording;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Paths to roots in the shapes that the JVM writes only for special heaps. */
class RootPathTest {
    private final Symbols symbols = new Symbols();

    private RootPath throughList(int nodes) {
        RootPath path = new RootPath();
        path.addField("shop.Node", null, "value", 0);
        path.addField("shop.Node", null, null, 700);
        for (int node = 0; node < nodes; node++) {
            path.addField("shop.Node", null, "next", 0);
        }
        path.addField("java.lang.Class", "Class Name: shop.Shop", "head", 0);
        path.addRoot("Class Loader Data", "<unknown>", null);
        return path;
    }

    @Test
    void aLongListIsFoldedAndWhatTheJvmLeftOutIsNamed() {
        List<Link> path = Link.path(symbols, throughList(98).intern(symbols));

        assertThat(PathWording.lines(path, false))
                .containsExactly(
                        "Root: Class Loader Data",
                        "static Shop.head",
                        "Node.next × 98",
                        "Node",
                        "… 700 steps not recorded",
                        "Node.value");
    }

    @Test
    void pathsShareTheirCommonSteps() {
        int first = throughList(98).intern(symbols);
        int steps = symbols.stackCount();

        assertThat(throughList(98).intern(symbols)).isEqualTo(first);
        throughList(97).intern(symbols);
        assertThat(symbols.stackCount()).isEqualTo(steps + 2);
    }

    @Test
    void aPathEndsLongBeforeARingWould() {
        assertThat(throughList(200).isFull()).isFalse();
        assertThat(throughList(Link.MOST_IN_PATH).isFull()).isTrue();
    }
}
