package contrail.model.data;

/** Something that could not be read. The message says what, how much and where, in words for the user. */
public record Problem(String source, String message, Cause cause) {
    public enum Cause {
        /** The file is damaged, incomplete or of a kind that cannot be opened. */
        INPUT,
        /** Contrail's own code failed, which says nothing about the file. */
        CONTRAIL
    }

    public Problem(String source, String message) {
        this(source, message, Cause.INPUT);
    }
}
