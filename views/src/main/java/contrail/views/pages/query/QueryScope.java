package contrail.views.pages.query;

import contrail.model.Scope;
import contrail.views.selection.Carryover;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what the user has selected, apart from what a row of the result has selected. So a click on a row never
 * narrows the query that gave it.
 */
final class QueryScope {
    private Scope chosen;
    private @Nullable Scope ofRow;

    QueryScope(Scope selected) {
        chosen = selected;
    }

    /** To be called before a row's scope is selected. */
    void rowSelects(Scope scope) {
        ofRow = scope;
    }

    /** What "the selection" means for a query, given what is selected now. */
    Scope chosen(Scope selected) {
        if (!selected.equals(ofRow)) {
            chosen = selected;
            ofRow = null;
        }
        return chosen;
    }

    void carryOver(Carryover carryover) {
        chosen = carryover.scope(chosen);
        ofRow = ofRow == null ? null : carryover.scope(ofRow);
    }
}
