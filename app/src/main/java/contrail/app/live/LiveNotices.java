package contrail.app.live;

import static java.util.Objects.requireNonNull;

import contrail.app.shell.Notice;
import contrail.app.shell.Notices;
import contrail.model.rules.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;
import org.controlsfx.control.action.Action;

/** The notices about one live recording. Each warning has one, which follows its finding and goes with it. */
final class LiveNotices {
    /** In characters, about two lines of the bar in a small window. */
    private static final int LONGEST = 120;

    private final Notices notices;
    /** One that the user has dismissed stays here, so that its finding is not announced again. */
    private final Map<Finding.Subject, Notice> warnings = new HashMap<>();

    private final List<Notice> troubles = new ArrayList<>();

    LiveNotices(Notices notices) {
        this.notices = notices;
    }

    /** Takes all warnings of the latest snapshot. The most severe is added last, and so lies on top. */
    void showWarnings(String title, List<Finding> ranked, Function<Finding, Action> link) {
        SequencedMap<Finding.Subject, Finding> current = new LinkedHashMap<>();
        ranked.forEach(finding -> current.putIfAbsent(finding.subject(), finding));
        for (Finding.Subject subject : List.copyOf(warnings.keySet())) {
            if (!current.containsKey(subject) && notices.dismiss(requireNonNull(warnings.get(subject)))) {
                warnings.remove(subject);
            }
        }
        for (Finding finding : current.sequencedValues().reversed()) {
            String words = shortened(finding.title());
            warnings.computeIfAbsent(finding.subject(), _ -> notices.warn(title, words, link.apply(finding)))
                    .reword(words);
        }
    }

    void showTrouble(String title, String message, Action link) {
        troubles.add(notices.warn(title, message, link));
    }

    void dismissAll() {
        warnings.values().forEach(notices::dismiss);
        troubles.forEach(notices::dismiss);
    }

    private static String shortened(String text) {
        if (text.length() <= LONGEST) {
            return text;
        }
        int space = text.lastIndexOf(' ', LONGEST);
        return text.substring(0, space > 0 ? space : LONGEST) + "…";
    }
}
