package contrail.importers.files;

import java.io.IOException;

/** The temporary folder is missing, full or closed to this user. That says nothing about the file being read. */
public final class TemporaryFolderException extends IOException {
    private static final long serialVersionUID = 1;

    public TemporaryFolderException(Throwable cause) {
        super(
                "Contrail cannot use the temporary folder " + Scratch.parent() + " (" + Failures.describe(cause)
                        + "). Make room there, or name another with JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=FOLDER",
                cause);
    }
}
