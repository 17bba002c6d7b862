package contrail.model.export.convert;

/** The selection has no data for the format. The message is for the user, and says why. */
public final class NothingToWrite extends Exception {
    private static final long serialVersionUID = 1;

    NothingToWrite(String message) {
        super(message);
    }
}
