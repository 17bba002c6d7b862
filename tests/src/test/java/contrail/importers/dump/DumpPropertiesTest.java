package contrail.importers.dump;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.importers.LoadResult;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class DumpPropertiesTest {
    @Property(tries = 300, seed = "1")
    void whatIsWrittenIsReadBack(@ForAll WrittenAs layout, @ForAll("threads") List<Scripted> threads)
            throws IOException {
        Recording recording = Dumps.read(layout.text(threads));
        List<ThreadDump.Entry> entries = Dumps.entries(recording);
        assertThat(recording.facts().dumps()).hasSize(1);
        assertThat(entries).hasSameSizeAs(threads);
        for (Scripted thread : threads) {
            ThreadDump.Entry entry = entries.get(thread.id() - 1);
            assertThat(Dumps.name(recording, entry.thread())).isEqualTo(thread.name());
            assertThat(entry.stack()).hasToString(thread.frames().toString());
            assertThat(entry.state()).isEqualTo(thread.isBlocked() ? ThreadState.BLOCKED : ThreadState.RUNNING);
            assertThat(entry.owner())
                    .isEqualTo(
                            thread.isBlocked() ? entries.get(thread.owner() - 1).thread() : 0);
        }
    }

    @Property(tries = 300, seed = "2")
    void aCutDumpKeepsTheThreadsBeforeTheCut(
            @ForAll WrittenAs layout,
            @ForAll("threads") List<Scripted> threads,
            @ForAll @IntRange(max = 1000) int thousandths)
            throws IOException {
        String text = layout.text(threads);
        String cut = text.substring(0, text.length() * thousandths / 1000);
        int whole = 0;
        while (whole < threads.size() && cut.contains("last" + (whole + 2))) {
            whole++;
        }
        LoadResult result = Dumps.load(cut);
        assertNoFault(result);
        List<String> names = result.recordings().stream()
                .flatMap(recording -> recording.threads().stream())
                .map(ThreadInfo::name)
                .toList();
        assertThat(names)
                .containsAll(
                        threads.subList(0, whole).stream().map(Scripted::name).toList());
    }

    @Property(tries = 500, seed = "3")
    void garbageGivesDumpsOrAMessage(
            @ForAll WrittenAs layout,
            @ForAll WrittenAs other,
            @ForAll("threads") List<Scripted> threads,
            @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(layout.text(threads) + "\n" + other.text(threads));
        List<String> scraps = List.of(
                "\"",
                "\n",
                "{",
                "]",
                "\0",
                "(",
                "/",
                "-",
                "9".repeat(17),
                "9".repeat(30),
                "f".repeat(15),
                "\n2026-19-40 10:00:00\n",
                "\nFull thread dump\n",
                "\nFound one Java-level deadlock:\n",
                "\n   Carrying virtual thread #1\n",
                "\n\tat \n",
                "\n1TIDATETIME \n");
        for (int i = random.nextInt(12); i >= 0; i--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(4), scraps.get(random.nextInt(scraps.size())));
        }
        LoadResult result = Dumps.load(text.toString());
        assertNoFault(result);
        for (Recording recording : result.recordings()) {
            assertThat(recording.threads()).noneMatch(thread -> thread.name().isEmpty());
            assertThat(Dumps.entries(recording)).isNotEmpty().allMatch(entry -> entry.thread() > 0);
        }
    }

    /** Names have quotes and line breaks. Each stack ends in a method that tells its thread. */
    @Provide
    Arbitrary<List<Scripted>> threads() {
        Arbitrary<String> names = Arbitraries.of(
                "worker-",
                "GET /a?q=\"x\" ",
                "select 1\nfrom t",
                "select \"a\"\nfrom \"t\"\nwhere ",
                "pool #3 [é] ",
                "at a.B(c) ");
        Arbitrary<List<String>> methods =
                Arbitraries.of("pay", "<init>", "lambda$pay$0").list().ofMaxSize(4);
        return Combinators.combine(names, methods, Arbitraries.integers().between(0, 8))
                .as((name, stack, owner) -> new Scripted(0, name, stack, owner))
                .list()
                .ofMinSize(1)
                .ofMaxSize(8)
                .map(DumpPropertiesTest::numbered);
    }

    private static List<Scripted> numbered(List<Scripted> drafts) {
        List<Scripted> threads = new ArrayList<>();
        for (Scripted draft : drafts) {
            int id = threads.size() + 1;
            List<String> methods = new ArrayList<>(draft.methods());
            methods.add("last" + id);
            boolean ownerExists = draft.owner() != id && draft.owner() <= drafts.size();
            threads.add(new Scripted(id, draft.name() + id, methods, ownerExists ? draft.owner() : 0));
        }
        return threads;
    }

    private static void assertNoFault(LoadResult result) {
        assertThat(result.recordings().size() + result.problems().size()).isPositive();
        assertThat(result.problems())
                .noneMatch(problem -> problem.message().contains("fault in Contrail")
                        || problem.message().startsWith("Cannot be read"));
    }
}
