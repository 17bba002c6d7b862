package contrail.app.investigation;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Bookmark;
import contrail.model.data.EpochNanos;
import contrail.model.data.Notes;
import contrail.model.data.facts.MyCode;
import contrail.model.diagnosis.compare.Per;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The content of an investigation file. The names of the components here and in the {@code Stored} records are its
 * JSON keys, and so never change.
 *
 * @param page the id of the page in front
 * @param myCode null while the guess stands
 */
public record Investigation(
        int contrailInvestigation,
        @Nullable String conclusion,
        @Nullable List<StoredBookmark> bookmarks,
        StoredRecording recording,
        @Nullable StoredScope selection,
        @Nullable StoredRange zoom,
        @Nullable StoredFocus focus,
        @Nullable StoredBaseline baseline,
        @Nullable ZoneId zone,
        @Nullable String page,
        @Nullable List<String> myCode) {
    static final int VERSION = 1;

    /** A bookmark's time and note. */
    public record StoredBookmark(Instant time, @Nullable String note) {
        public StoredBookmark {
            Required.time(time, "time");
        }
    }

    /**
     * What the selection is compared with.
     *
     * @param recording null if it is a part of the same recording
     * @param per the event type that figures are divided by; null for seconds
     */
    public record StoredBaseline(
            @Nullable StoredRecording recording,
            @Nullable StoredScope selection,
            @Nullable String per) {
        /** Seconds, if a side has no such event to divide by. */
        public Per unit(Scope before, Scope after) {
            Per saved = new Per(per);
            return saved.divisor(before) > 0 && saved.divisor(after) > 0 ? saved : Per.SECOND;
        }
    }

    public Investigation {
        Required.value(recording, "recording");
        if (myCode != null) {
            myCode = MyCode.parse(String.join(",", myCode)).prefixes();
        }
    }

    /** The notes, at the times that the file gives. */
    public Notes notes() {
        return notes(0);
    }

    Notes notes(long shiftNanos) {
        List<Bookmark> marks = Objects.requireNonNullElse(bookmarks, List.<StoredBookmark>of()).stream()
                .map(mark -> new Bookmark(
                        EpochNanos.of(mark.time()) + shiftNanos, Objects.requireNonNullElse(mark.note(), "")))
                .sorted(Comparator.comparingLong(Bookmark::nanos))
                .toList();
        return new Notes(Objects.requireNonNullElse(conclusion, ""), marks);
    }

    /** The recording of the baseline, if that is another one. */
    public Optional<StoredRecording> baselineRecording() {
        return Optional.ofNullable(baseline).map(StoredBaseline::recording);
    }

    public Investigation withoutBaseline() {
        return new Investigation(
                contrailInvestigation,
                conclusion,
                bookmarks,
                recording,
                selection,
                zoom,
                focus,
                null,
                zone,
                page,
                myCode);
    }

    /** The notes as plain text, for when their recording cannot be shown. Empty if there are none. */
    public String notesText(TextOptions options) {
        Notes notes = notes();
        String marks = notes.bookmarks().stream()
                .map(mark -> options.dateTime(mark.nanos()) + " " + options.zoneAt(mark.nanos()) + "  " + mark.note())
                .collect(Collectors.joining("\n"));
        return (notes.conclusion().strip() + "\n\n" + marks).strip();
    }
}
