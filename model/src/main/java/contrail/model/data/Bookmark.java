package contrail.model.data;

/**
 * A time that the user has marked.
 *
 * @param note the user's words about it; may be empty
 */
public record Bookmark(long nanos, String note) {}
