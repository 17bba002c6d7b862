package contrail.app.investigation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.views.focus.Focus;
import contrail.views.selection.FocusKey;
import contrail.views.selection.ThreadKey;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link FocusKey} as the file holds it. Finding it again may run an analysis, so that is not for the FX thread.
 *
 * @param kind an unknown one gives no focus
 */
public record StoredFocus(
        String kind,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> names,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ThreadKey> threads,

        @Nullable StoredRange time) {
    public StoredFocus {
        Required.value(kind, "kind");
        // An empty list is left out of the file, and what is read back must equal what was written.
        names = requireNonNullElse(names, List.of());
        threads = requireNonNullElse(threads, List.of());
    }

    /** Null for a focus that has no key. */
    static @Nullable StoredFocus of(Focus focus, Recording recording) {
        FocusKey key = FocusKey.of(focus, recording);
        if (key == null) {
            return null;
        }
        StoredRange time = key.time() == null ? null : StoredRange.of(key.time());
        List<ThreadKey> threads = ThreadKey.masked(recording, key.threadIds());
        return new StoredFocus(key.kind(), key.names(), threads, time);
    }

    /** No focus if the recording no longer has it. */
    Focus in(Scope scope, long shiftNanos) {
        IntStream ids = ThreadKey.findMasked(threads, scope.recording());
        TimeRange range = time == null ? null : time.range(shiftNanos);
        return new FocusKey(kind, names, ids, range).in(scope);
    }
}
