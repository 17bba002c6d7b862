package contrail.app.shell;

/** Tells macOS apart, where keys and start-up differ. */
public final class OperatingSystem {
    private OperatingSystem() {}

    public static boolean isMac() {
        return System.getProperty("os.name").startsWith("Mac");
    }
}
