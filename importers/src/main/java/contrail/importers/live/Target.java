package contrail.importers.live;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JVM to connect to. */
public sealed interface Target {
    /** As in "JVM 4711" or "shop.example:9010". */
    String name();

    /** A process of this machine. */
    record Local(long pid) implements Target {
        @Override
        public String name() {
            return "JVM " + pid;
        }
    }

    /**
     * A JMX server.
     *
     * @param user empty if the server asks for none
     * @param certificate a certificate to trust beside those that the runtime trusts, as PEM or DER
     */
    record Remote(
            String host,
            int port,
            String user,
            String password,
            boolean tls,
            @Nullable Path certificate) implements Target {
        private static final Pattern ADDRESS = Pattern.compile(
                "(?:service:jmx:rmi://[^/]*/jndi/rmi://)?([\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})(?:/jmxrmi)?");
        private static final int LAST_PORT = 65_535;

        /** Takes HOST:PORT or the usual service URL. The message of an {@link IllegalArgumentException} is for the user. */
        public static Remote of(String address, String user, String password, boolean tls, @Nullable Path certificate) {
            Matcher parts = ADDRESS.matcher(address.strip());
            int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
            if (port < 1 || port > LAST_PORT) {
                throw new IllegalArgumentException("Write the JMX address as HOST:PORT.");
            }
            return new Remote(parts.group(1), port, user, password, tls, certificate);
        }

        @Override
        public String name() {
            return host + ":" + port;
        }

        /** Leaves out the password. */
        @Override
        public String toString() {
            return name();
        }
    }
}
