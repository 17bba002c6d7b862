package contrail.model.export.sql;

import static java.util.Objects.requireNonNull;

import java.util.OptionalInt;

/** A query that cannot be run. The message is for its author. */
public final class QueryException extends Exception {
    private static final long serialVersionUID = 1;

    private final int position;

    QueryException(String message, int position) {
        super(message);
        this.position = position;
    }

    /** The index in the query's text at which the fault lies, if it has one. */
    public OptionalInt position() {
        return position < 0 ? OptionalInt.empty() : OptionalInt.of(position);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
