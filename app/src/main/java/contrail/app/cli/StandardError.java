package contrail.app.cli;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;

/** Tells whether standard error is a terminal. {@link System#console} tells only about standard input and output. */
public final class StandardError {
    private static final int DESCRIPTOR = 2;
    private static final Path LINUX_LINK = Path.of("/proc/self/fd/" + DESCRIPTOR);

    private StandardError() {}

    /** Linux says so in a link, which spares each command the time that a first native call takes. */
    static boolean isTerminal() {
        try {
            if (Files.isSymbolicLink(LINUX_LINK)) {
                return Files.readSymbolicLink(LINUX_LINK).toString().matches("/dev/(pts/\\d+|tty\\w*|console)");
            }
            return askLibrary(DESCRIPTOR);
        } catch (IOException | RuntimeException e) {
            // Progress is a courtesy, and is left out where this cannot be told.
            return false;
        }
    }

    /** Files and pipes get UTF-8. A Windows console shows only its own code page, which the stream knows. */
    public static Charset charsetOf(PrintStream stream, int descriptor) {
        return System.getProperty("os.name").startsWith("Windows") && askLibrary(descriptor)
                ? stream.charset()
                : StandardCharsets.UTF_8;
    }

    @SuppressWarnings("restricted")
    private static boolean askLibrary(int descriptor) {
        Linker linker = Linker.nativeLinker();
        SymbolLookup library = linker.defaultLookup();
        MemorySegment function =
                library.find("isatty").or(() -> library.find("_isatty")).orElseThrow();
        MethodHandle isatty =
                linker.downcallHandle(function, FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.JAVA_INT));
        return MethodHandleProxies.asInterfaceInstance(IntUnaryOperator.class, isatty)
                        .applyAsInt(descriptor)
                != 0;
    }
}
