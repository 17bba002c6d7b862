package contrail.app.cli;

import contrail.importers.files.Failures;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Standard output, which remembers a failed write. {@code System.out} and every {@code PrintWriter} hide those. */
public final class StandardOutput extends OutputStream {
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private @Nullable IOException failure;

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    /** Nothing is written after a failure, so that the output never has a hole. */
    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (failure != null) {
            return;
        }
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Returns the status to exit with. A reader that has seen enough and closed its pipe is no failure. */
    public int exitStatus(int commandStatus, PrintWriter err) {
        if (failure == null || isClosedPipe(Failures.describe(failure))) {
            return commandStatus;
        }
        return ContrailCommand.fail(err, "Standard output cannot be written: " + Failures.describe(failure) + ".");
    }

    /** Java gives only the system's words for an error. Those of Windows name the pipe. */
    private static boolean isClosedPipe(String reason) {
        return reason.toLowerCase(Locale.ROOT).contains("pipe") || reason.equals(wordsForClosedPipe());
    }

    /** The words depend on the user's language, so they are learned from a pipe that is closed on purpose. */
    private static String wordsForClosedPipe() {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return "";
        } catch (IOException e) {
            return Failures.describe(e);
        }
    }
}
