package contrail.app.heap;

import static java.nio.charset.StandardCharsets.UTF_8;

import contrail.importers.files.HeapAdvice;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/** Ends the program for want of heap. All that this takes is made beforehand. */
public final class HeapExit {
    private static final int STATUS = 2;
    private static final byte[] MESSAGE = ("contrail: " + advice() + System.lineSeparator()).getBytes(UTF_8);
    private static final FileOutputStream ERR = new FileOutputStream(FileDescriptor.err);

    private HeapExit() {}

    public static String advice() {
        return "The analysis needs " + HeapAdvice.shortage(0) + ", or narrow it with --from and --to.";
    }

    /** A thread that dies for want of heap would leave others waiting for it. */
    static void install() {
        // Finding a class for the first time needs heap, so this is tried out now.
        HeapAdvice.isShortage(new IllegalStateException());
        // So does setting up the JDK's means to halt, which any use of the shutdown hooks does too.
        Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            if (HeapAdvice.isShortage(failure)) {
                now();
            }
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            failure.printStackTrace(System.err);
        });
    }

    /** Shutdown hooks are skipped, since they need heap to start. */
    static synchronized void now() {
        try {
            ERR.write(MESSAGE);
        } catch (IOException e) {
            // The exit status is all that is left to tell it.
        } finally {
            Runtime.getRuntime().halt(STATUS);
        }
    }
}
