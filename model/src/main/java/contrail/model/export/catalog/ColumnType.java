package contrail.model.export.catalog;

/** What a column holds. Each type reads alike in DuckDB, Spark and Trino. */
public enum ColumnType {
    BOOLEAN,
    BIGINT,
    DOUBLE,
    VARCHAR,
    /** An instant. Its getter gives nanoseconds since 1970, of which SQL keeps whole microseconds. */
    TIMESTAMPTZ;

    /** The type that can hold the values of both. */
    public ColumnType widenedFor(ColumnType other) {
        if (this == other) {
            return this;
        }
        return isNumber() && other.isNumber() ? DOUBLE : VARCHAR;
    }

    private boolean isNumber() {
        return this == BIGINT || this == DOUBLE;
    }
}
