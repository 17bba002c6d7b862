package contrail.model;

/** Something that could not be read. The message says what, how much and where, in words for the user. */
public record Problem(String source, String message) {}
