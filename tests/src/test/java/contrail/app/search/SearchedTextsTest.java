package contrail.app.search;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Constructed;
import contrail.fixtures.Recorded;
import contrail.model.data.facts.Waits;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SearchedTextsTest {
    @Test
    void peersAreFoundOnceEachAndSecretsNever() {
        Constructed constructed = new Constructed();
        constructed.waited(Waits.Kind.SOCKET_READ, 1, 10, 20, "db.example:5432", 0);
        constructed.waited(Waits.Kind.SOCKET_READ, 1, 30, 40, "db.example:5432", 0);
        constructed.waited(Waits.Kind.FILE_READ, 1, 50, 60, "/cache?password=hunter2", 0);
        List<SearchedTexts.Text> texts = SearchedTexts.of(constructed.build(1, 100));
        assertThat(texts).extracting(SearchedTexts.Text::kind).containsExactlyInAnyOrder("Peer", "File");
        assertThat(texts)
                .extracting(SearchedTexts.Text::text)
                .contains("db.example:5432")
                .noneMatch(text -> text.contains("hunter2"));
    }

    @Test
    void messagesOfARealServerAreFound() {
        assertThat(SearchedTexts.of(Recorded.load(Path.of("golden/hotspot/spring-dbcp-transaction.jfr.xz"))))
                .extracting(SearchedTexts.Text::kind)
                .contains("Peer", "Exception", "Message");
    }
}
