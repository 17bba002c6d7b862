package contrail.views.pages.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FoldingTest {
    @Test
    void theFirstSentenceEndsNeitherInANameNorInAQuotation() {
        assertThat(Headline.of("It waited 1.5 s in Shop.query. The holder slept. Twice."))
                .isEqualTo(new Headline("It waited 1.5 s in Shop.query.", "The holder slept. Twice."));
        assertThat(Headline.of("\"Mr. X\" waited.").rest()).isEmpty();
    }

    @Test
    void lesserFindingsFoldUnlessThatSavesNoRoom() {
        Folding folding = new Folding();

        assertThat(List.of(folding.fewest(4), folding.fewest(9))).containsExactly(4, 3);
        assertThat(folding.extent(0, true)).isEqualTo(FindingCard.Extent.TITLE);
        assertThat(folding.extent(1, false)).isEqualTo(FindingCard.Extent.LINE);
        folding.toggle(1, false);
        folding.setRoomy(true);
        assertThat(List.of(folding.extent(0, true), folding.extent(1, false))).containsOnly(FindingCard.Extent.ALL);
    }
}
