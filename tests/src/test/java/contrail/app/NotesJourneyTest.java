package contrail.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.Sample;
import contrail.app.files.TemporaryInputs;
import contrail.app.recordings.OpenRecording;
import contrail.fixtures.Desk;
import contrail.fixtures.Golden;
import contrail.fixtures.JstackSeries;
import contrail.fixtures.LiveJvm;
import contrail.importers.Importers;
import contrail.importers.LoadRequest;
import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.data.Bookmark;
import contrail.model.data.Notes;
import contrail.views.kit.Controls;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Writing notes, being asked about them, and opening them again from another folder. */
@Timeout(180)
class NotesJourneyTest {
    @TempDir
    Path folder;

    private Desk desk;

    @BeforeEach
    void openTheWindow() throws TimeoutException {
        desk = new Desk(folder, 1200, 800);
    }

    @AfterEach
    void nothingWentWrong() {
        desk.close();
        assertThat(folder.resolve("contrail.log")).doesNotExist();
    }

    @Test
    void notesAreGuardedAndOpenAgainInAFolderThatHasMoved() throws IOException {
        Path mine = Files.createDirectory(folder.resolve("mine"));
        desk.drop(JstackSeries.freeze().write(mine));
        desk.show(Pages.withId(Page.TIMELINE));
        desk.menu("Add Bookmark with Note…");
        desk.fill("Note", "It begins");
        desk.fire("Add");
        desk.menu("Add or Remove Bookmark");
        desk.fire("Cancel");
        desk.menu("Notes");
        TextArea conclusion = desk.lookup("#conclusion").query();
        desk.interact(() -> Controls.copy("One lock."));
        desk.keys(KeyCode.SHORTCUT, KeyCode.V);
        Notes notes = Desk.ask(() -> current().session().notes());
        assertThat(notes.conclusion()).isEqualTo("One lock.");
        assertThat(notes.bookmarks()).extracting(Bookmark::note).containsExactly("It begins");

        desk.menu("Exit");
        desk.fire("Cancel");
        desk.menu("Close Recording");
        desk.fire("Cancel");
        saveTo(mine.resolve("ticket.contrail"));
        desk.drop(mine.resolve("ticket.contrail"));
        desk.menu("Close Recording");
        assertThat(desk.workbench().recordings().all()).isEmpty();

        Path theirs = Files.move(mine, folder.resolve("theirs")).resolve("ticket.contrail");
        desk.drop(theirs);
        desk.drop(theirs);
        assertThat(desk.workbench().recordings().all()).hasSize(1);
        assertThat(Desk.ask(() -> current().session().notes())).isEqualTo(notes);
        assertThat(desk.workbench().editors().active().get().page().id()).isEqualTo(Page.TIMELINE);

        desk.interact(() -> conclusion.setText("Two locks."));
        desk.menu("Close Recording");
        desk.fire("Save");
        assertThat(desk.workbench().recordings().all()).isEmpty();
        assertThat(theirs).content(UTF_8).contains("Two locks.");
    }

    @Test
    void pastedTextIsSavedBesideItAndTheNotesStayReadableWithoutThat() throws IOException {
        try (InputStream text = Files.newInputStream(JstackSeries.freeze().write(folder))) {
            desk.drop(TemporaryInputs.keep("Pasted text", text));
        }
        desk.interact(() -> current().session().conclusion().set("One lock."));
        desk.menu("Save Investigation");
        assertThat(desk.text(".dialog-pane")).contains("kept only until Contrail exits");
        desk.fire("Cancel");
        Path file = folder.resolve("ticket.contrail");
        saveTo(file);
        desk.menu("Close Recording");

        Files.delete(folder.resolve("ticket-Pasted text"));
        desk.drop(file);
        assertThat(desk.text(".dialog-pane")).contains("needs ticket-Pasted text, which is missing", "Locate…");
        assertThat(desk.lookup("#unopened-notes").queryAs(TextArea.class).getText())
                .isEqualTo("One lock.");
    }

    @Test
    void aLiveRecordingIsSavedBesideIt() throws Exception {
        Path growing = Files.copy(Sample.files().getFirst(), folder.resolve("growing.jfr"));
        desk.interact(() -> desk.workbench().lives().follow(growing));
        desk.settle();
        desk.menu("Save Investigation");
        desk.fire("Cancel");
        Path file = Files.createDirectory(folder.resolve("case")).resolve("ticket.contrail");
        saveTo(file);
        desk.menu("Close Recording");

        desk.drop(file);
        assertThat(desk.selection().recording().name()).isEqualTo("ticket-live.jfr");
    }

    @Test
    void notesOnATraceStayWhenItJoinsARecording() throws IOException {
        List<Path> files = Sample.files();
        desk.drop(files.getFirst());
        OpenRecording host = Desk.ask(this::current);
        Recording trace =
                Importers.load(LoadRequest.of(files.subList(1, 2))).recordings().getFirst();
        Workspace both = Workspace.arrange(List.of(host.recording(), trace)).getFirst();
        desk.interact(() -> {
            OpenRecording alone = desk.workbench()
                    .recordings()
                    .add(Workspace.arrange(List.of(trace)).getFirst());
            host.session().conclusion().set("On the recording.");
            alone.session().conclusion().set("On the trace.");
            desk.workbench().loader().join(host, alone, () -> both);
        });
        desk.settle();
        assertThat(Desk.ask(() -> current().session().notes().conclusion()))
                .isEqualTo("On the recording.\n\nOn the trace.");
        assertThat(Desk.ask(() -> current().session().hasUnsavedNotes().get())).isTrue();
    }

    @Test
    void notesOfAKilledWindowAreOfferedAtTheNextStart() throws Exception {
        desk.drop(JstackSeries.freeze().write(folder));
        desk.interact(() -> current().session().conclusion().set("One lock."));
        Path drafts = folder.resolve("drafts");
        LiveJvm.await("the draft", () -> draftIn(drafts).isPresent());
        Path later = Files.createDirectories(folder.resolve("drafts-of-the-dead"));
        Path kept = Files.copy(draftIn(drafts).orElseThrow(), later.resolve("999999999-a.contrail"));
        desk.menu("Close Recording");
        desk.fire("Discard");
        LiveJvm.await("the draft to go", () -> draftIn(drafts).isEmpty());
        desk.close();

        Files.move(kept, drafts.resolve(kept.getFileName()));
        desk = new Desk(folder, 1200, 800);
        LiveJvm.await("the offer", () -> desk.notice().contains("Contrail ended before"));
        desk.fire("Restore");
        assertThat(Desk.ask(() -> current().session().conclusion().get())).isEqualTo("One lock.");
        assertThat(Desk.ask(() -> current().session().hasUnsavedNotes().get())).isTrue();
        assertThat(current().investigation()).isEmpty();
    }

    @Test
    void aChangedInvestigationIsNotWrittenOverUnaskedAndADeletedBookmarkComesBack() throws IOException {
        desk.drop(JstackSeries.freeze().write(folder));
        Bookmark mark = new Bookmark(desk.selection().recording().span().startNanos(), "Mine");
        desk.interact(() -> desk.selection().setBookmarks(List.of(mark)));
        Path file = folder.resolve("ticket.contrail");
        saveTo(file);
        Files.writeString(file, Files.readString(file).replace("Mine", "Theirs"));
        desk.interact(() -> desk.selection().removeBookmark(mark));
        desk.menu("Undo Delete Bookmark");
        desk.menu("Save Investigation");
        assertThat(desk.text(".dialog-pane")).contains("has changed since");
        assertThat(file).content(UTF_8).contains("Theirs");
        desk.fire("Overwrite");
        assertThat(file).content(UTF_8).contains("Mine");
    }

    @Test
    void aDumpWithoutAZoneReadsAsWrittenInEveryZoneAndKeepsItsBookmarks() {
        desk.drop(Golden.fault("zone-hourly.log"));
        desk.interact(() -> desk.selection()
                .setBookmarks(
                        List.of(new Bookmark(desk.selection().recording().span().startNanos(), "First"))));
        desk.interact(() -> desk.workbench().appearance().setZone("Asia/Tokyo"));
        desk.settle();
        long start = desk.selection().recording().span().startNanos();
        assertThat(desk.workbench().appearance().display().get().time(start)).isEqualTo("00:03:10.000");
        assertThat(desk.selection().bookmarks().get()).containsExactly(new Bookmark(start, "First"));
    }

    private static Optional<Path> draftIn(Path drafts) throws IOException {
        try (Stream<Path> files = Files.list(Files.createDirectories(drafts))) {
            return files.filter(file -> file.toString().endsWith(".contrail")).findFirst();
        }
    }

    private OpenRecording current() {
        return desk.workbench().editors().current().orElseThrow();
    }

    private void saveTo(Path file) {
        desk.interact(() -> desk.workbench().investigations().saveTo(current(), file, () -> {}));
        desk.settle();
    }
}
