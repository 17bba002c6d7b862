package contrail.views.draw;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineBreaksTest {
    private static final double SIZE = 13;

    @ParameterizedTest
    @CsvSource({
        "JacksonAnnotationIntrospector.findNameForSerialization, JacksonAnnotationIntrospector.fin, JacksonAnnotationIntrospector.",
        "/var/log/shop/application, /var/log/shop/applic, /var/log/shop/",
        "findNameForSerialization, findNameForSeri, findNameFor",
        "database/10.20.30.40, database/10.20.3, database/",
        "abcdefghijkl, abcdefgh, abcdefgh"
    })
    void aLongNameBreaksAtTheBestPlaceThatFits(String name, String fitting, String firstLine) {
        double room = Typeface.width(fitting, SIZE, false) + 0.1;

        assertThat(LineBreaks.ofName(name, SIZE, false, room).getFirst()).isEqualTo(firstLine);
    }

    @Test
    void wordsThatFitStayWhole() {
        String text = "blocked on shop.Ledger$1 in C:\\logs";

        assertThat(LineBreaks.insideLongWords(text, SIZE, false, 120)).isEqualTo(text);
    }

    @Property(tries = 100)
    void theLinesMakeUpTheName(@ForAll String name, @ForAll @IntRange(max = 200) int room) {
        assertThat(String.join("", LineBreaks.ofName(name, SIZE, false, room))).isEqualTo(name);
    }
}
