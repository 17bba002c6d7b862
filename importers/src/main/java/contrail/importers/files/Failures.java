package contrail.importers.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Puts failures of the file system into words. */
public final class Failures {
    private Failures() {}

    public static String describe(Throwable failure) {
        return switch (failure) {
            case UncheckedIOException wrapped -> describe(requireNonNull(wrapped.getCause()));
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemException system when system.getReason() != null -> requireNonNull(system.getReason());
            case EOFException _ -> "it ends too early";
            default ->
                requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
        };
    }
}
