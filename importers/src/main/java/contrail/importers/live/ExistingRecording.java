package contrail.importers.live;

/**
 * A recording that somebody else has started in a JVM.
 *
 * @param state "running", "stopped", "delayed" or "new"
 */
public record ExistingRecording(long id, String name, String state) {}
