package contrail.views.export;

import contrail.model.Scope;
import contrail.model.data.Notes;
import contrail.model.data.facts.MyCode;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.views.selection.Session;
import org.jspecify.annotations.Nullable;

/**
 * One recording's share of a report.
 *
 * @param compared the scope with its baseline, if it has one
 * @param myCode the user's choice of packages; null lets them be inferred
 */
public record ReportSubject(
        Scope scope,
        @Nullable ComparedScopes compared,
        Notes notes,
        @Nullable MyCode myCode) {
    public static ReportSubject of(Scope scope) {
        return new ReportSubject(scope, null, Notes.NONE, null);
    }

    /** What the session shows now. For the FX thread. */
    public static ReportSubject of(Session session) {
        ComparedScopes chosen = session.compared();
        ComparedScopes compared = chosen == null || chosen.isSame() ? null : chosen;
        return new ReportSubject(
                session.selection().scope().get(),
                compared,
                session.notes(),
                session.myCode().get());
    }
}
